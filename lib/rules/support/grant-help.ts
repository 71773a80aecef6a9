import { languageOf } from "../../analysis/language";
import { ACL } from "../../model/resource-types";
import type { Account, Group, Instance, Producer } from "../../model/topology";
import { isReadableName } from "../../model/unknown";
import { cached } from "../../support/collections";
import { describe } from "../../support/words";
import { isTerraform, literal, withSnippet } from "./snippets";
import { instanceIdBeside, referenceFrom, resourceLines, resourceNameFor, type Syntax } from "./terraform-snippets";

/** One action on one topic or group. */
export interface Permission {
  readonly action: "Pub" | "Sub";
  readonly type: "Topic" | "Group";
  readonly name: string;
}

function aclLines(syntax: Syntax, account: Account, missing: readonly Permission[]): string[] {
  const instance_id = instanceIdBeside(account);
  const username = referenceFrom(account, account, "username");
  if (instance_id === undefined || username === undefined) return [];
  // A placeholder for a sensitive or unknown name would be pasted as the name itself.
  if (!missing.every(({ name }) => isReadableName(name))) return [];
  return missing.flatMap(({ action, type, name }) =>
    resourceLines(syntax, ACL, resourceNameFor(`${account.name} ${type} ${name}`), {
      instance_id,
      username,
      resource_type: type,
      resource_name: name,
      actions: [action],
      decision: "Allow",
    }),
  );
}

const aclKeys = new WeakMap<Instance, Set<string>>();

/** The service keeps one ACL for each account and resource, so a second action needs an edit and no new block. */
function needsNewAcls({ name: username, instance }: Account, missing: readonly Permission[]): boolean {
  const keyOf = (...parts: unknown[]): string => JSON.stringify(parts);
  const existing = cached(aclKeys, instance, () => {
    return new Set(instance.grants.map((grant) => keyOf(grant.username, grant.resourceType, grant.name)));
  });
  const wanted = missing.map(({ type, name }) => keyOf(username, type, name));
  return new Set(wanted).size === wanted.length && !wanted.some((key) => existing.has(key));
}

/** Grants an account what its producer or group lacks. */
export function helpToGrant(account: Account, role: Producer | Group, missing: readonly Permission[]): string {
  const language = languageOf(account);
  if (isTerraform(language)) {
    const lines = needsNewAcls(account, missing) ? aclLines(language, account, missing) : [];
    if (lines.length > 0) return withSnippet("grant what is missing", lines);
    return `grant what is missing, with one ${ACL} for each topic and group`;
  }
  const sentence = `grant what is missing to ${describe(account)}`;
  const published = missing.filter(({ action }) => action === "Pub").map(({ name }) => name);
  const consumes = published.length < missing.length;
  if (language === "manifest") {
    const lines = consumes ? [`grantConsume: ${literal([role.name])}`] : [];
    if (published.length > 0) lines.push(`grantPublish: ${literal(published)}`);
    return withSnippet(`${sentence}, adding to any list that it has`, lines);
  }
  const calls = published.map((name) => `account.grantPublish(instance.existingTopic(${literal(name)}));`);
  return withSnippet(sentence, consumes ? ["account.grantConsume(group);", ...calls] : calls);
}
