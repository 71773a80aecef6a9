import type { Config } from "../../model/config";
import { usedApprovalBlock } from "../../model/protection";
import type { Approval } from "../../model/traits";
import type { Values } from "../../model/values";
import { append, cached, unique } from "../../support/collections";
import { DeclaredStack, preventDestroyOf, type DeclaredResource } from "./declared-stack";
import { Keys } from "./keys";
import { Permissions } from "./permissions";

export interface ProtectionOptions {
  /** Approvals besides those in the stack's metadata. */
  readonly approvals?: readonly Approval[] | undefined;
  /** Addresses that get no protection, such as the temporary topic of a rollout. */
  readonly unprotected?: readonly string[] | undefined;
  /** Addresses whose approved replacement comes in a later step, and must not be used up in this one. */
  readonly postponed?: readonly string[] | undefined;
}

/** What protection adds to a stack. */
export interface Protection {
  /** The addresses that get `prevent_destroy`. */
  readonly flagged: readonly string[];
  /** `terraform_data` blocks, by name. */
  readonly data: Record<string, Values>;
  readonly locals: Record<string, Values>;
  readonly moved: readonly Values[];
}

/** Each key's value says who sets `prevent_destroy` on its resource. */
export const FLAG_OWNER = { library: "rocketmq-iac", user: "user" } as const;

/** The approvals of a configuration file that hold in one stack. */
export function approvalsFor({ approvals = [] }: Config, stackName: string): Approval[] {
  return approvals.filter(({ stack }) => stack === undefined || stack === stackName);
}

function hasUsersFlag({ body }: DeclaredResource): boolean {
  return (preventDestroyOf(body) ?? null) !== null;
}

function keysOf(resources: readonly DeclaredResource[]): Values {
  const keys: Values = {};
  for (const resource of resources) {
    keys[resource.address] = hasUsersFlag(resource) ? FLAG_OWNER.user : FLAG_OWNER.library;
  }
  return keys;
}

function combinedName(approvalNames: readonly string[]): string {
  return approvalNames.join("__and__");
}

/**
 * Each of these blocks refuses a second replacement under the same approvals. When several approvals name one resource,
 * their joint block watches it, so that an old approval does not refuse a new one. The blocks for fewer of the
 * approvals watch nothing yet. They already exist when the user deletes one approval.
 */
function usedApprovalBlocks({ replacements }: Permissions): Record<string, Values> {
  const watched = new Map<string, string[]>();
  for (const [{ address }, approvalNames] of replacements) {
    const names = unique(approvalNames).sort();
    const allButOne = names.map((omitted) => combinedName(names.filter((name) => name !== omitted)));
    for (const name of [...names, ...allButOne].filter(Boolean)) cached(watched, name, () => []);
    append(watched, combinedName(names), address);
  }
  const blocks = [...watched].map(([name, addresses]): [string, Values] => {
    const triggers = addresses.sort().map((address) => `${address}.id`);
    const lifecycle = { prevent_destroy: true, ...(triggers.length > 0 ? { replace_triggered_by: triggers } : {}) };
    return [usedApprovalBlock(name), { input: addresses, lifecycle }];
  });
  return Object.fromEntries(blocks);
}

/** The protection for a document that has none. It depends on nothing but what the document declares. */
export function protectionOf(document: object, options: ProtectionOptions = {}): Protection {
  const stack = new DeclaredStack(document, new Set(options.unprotected), options.approvals ?? []);
  const permissions = new Permissions(stack, new Set(options.postponed));
  const { blocks, moved } = new Keys(stack, permissions);
  const data = usedApprovalBlocks(permissions);
  const locals: Record<string, Values> = {};
  for (const [name, resources] of blocks) {
    // Terraform evaluates `for_each` again for each key. With the keys written there, a plan of 1,500 takes a minute.
    data[name] = { for_each: `\${local.${name}}`, lifecycle: { prevent_destroy: true } };
    locals[name] = keysOf(resources);
  }
  const flagged = [...blocks.values()]
    .flat()
    .filter((each) => !hasUsersFlag(each) && !permissions.replacements.has(each));
  return { flagged: flagged.map(({ address }) => address), data, locals, moved };
}
