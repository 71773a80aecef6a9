import { formatKey } from "../../model/address";
import { InputError } from "../../support/input-error";
import { ACCOUNT, DATA, isResourceType, resourceTypeOf, type ResourceType } from "../../model/resource-types";
import type { CommentedFacts } from "../../model/comments";
import type { LiveInstance } from "../../model/live";
import { isMetadataAddress } from "../../model/metadata";
import type { UnknownCause } from "../../model/possible-loss";
import { isProtectionAddress } from "../../model/protection";
import type { Dependencies, Resource, Stack } from "../../model/resource";
import { isRecord, listOf, own, recordOf, recordsOf, stringOf, stringsOf, type Values } from "../../model/values";
import { unique } from "../../support/collections";
import { addAtPath, addMarked } from "./secrets";

/** One object that Terraform has recorded, of any type. */
export interface Deployed {
  readonly address: string;
  readonly type: string;
  readonly values: Values;
  dependencies(): Dependencies;
  /** `create_before_destroy`. Only a raw state or a configuration shows it. */
  readonly createFirst?: boolean;
  /** `prevent_destroy`. Only a configuration shows it. */
  readonly preventDestroy?: boolean;
  readonly tainted?: boolean;
  readonly deposed?: boolean;
}

/** A block or module of an older configuration whose instances are unknown. */
export interface DeployedPart {
  readonly address: string;
  readonly causes: readonly UnknownCause[];
  /** One for each thing in it whose change could destroy an instance or topic. */
  fingerprints(): readonly string[];
}

/** What is deployed, by a state or by the configuration that was last applied. */
export interface Deployment {
  readonly evidence: "state" | "configuration";
  readonly objects: readonly Deployed[];
  readonly secrets: ReadonlySet<string>;
  /** The engine that wrote it, if it shows. */
  readonly engine?: "terraform" | "tofu" | undefined;
  readonly commentedFacts?: readonly CommentedFacts[] | undefined;
  readonly unknownParts?: readonly DeployedPart[];
  /** A configuration has only its checked resources in `objects`. It evaluates the others on demand. */
  readonly findOther?: (address: string) => Deployed | undefined;
  /** All those others, without their values. */
  readonly listOthers?: () => Deployed[];
  /** Set when it was read from the service. */
  readonly live?: LiveInstance;
}

const RAW_STATE_VERSION = 4;

export function isRawState(document: Values): boolean {
  return "lineage" in document || ("version" in document && ("serial" in document || "terraform_version" in document));
}

function withoutPassword(type: string, values: Values): Values {
  return type === ACCOUNT ? { ...values, password: undefined } : values;
}

/** The type, if such a resource is checked. Of `terraform_data`, only our own is. */
export function checkedTypeAt(type: unknown, address: string): ResourceType | undefined {
  const isChecked = type !== DATA || isMetadataAddress(address) || isProtectionAddress(address);
  return isChecked ? resourceTypeOf(type) : undefined;
}

/** A raw state stores a value of no fixed type beside its type. */
function dataValues({ id, input, triggers_replace }: Values): Values {
  return { id, input: own(input, "value"), triggers_replace: own(triggers_replace, "value") };
}

/** Each engine takes providers from its own registry, and a state names that with every resource. */
function engineOf(resources: readonly Values[]): Deployment["engine"] {
  const providers = unique(resources.map(({ provider }) => String(provider))).join();
  if (providers.includes("registry.opentofu.org/")) return "tofu";
  return providers.includes("registry.terraform.io/") ? "terraform" : undefined;
}

function readRawState(file: string, state: Values): Deployment {
  if (state.version !== RAW_STATE_VERSION || !Array.isArray(state.resources ?? [])) {
    throw new InputError(
      file,
      `it is not a state of version ${RAW_STATE_VERSION}; run: terraform state pull > state.json`,
    );
  }
  const secrets = new Set<string>();
  const objects = recordsOf(state.resources).flatMap((resource) => {
    const type = stringOf(resource.type);
    const name = stringOf(resource.name);
    const module = stringOf(resource.module);
    if (resource.mode === "data" || type === undefined) return [];
    const block = `${module ? `${module}.` : ""}${type}.${name}`;
    return recordsOf(resource.instances).map((instance): Deployed => {
      const attributes = recordOf(instance.attributes);
      const values = type === DATA ? dataValues(attributes) : attributes;
      if (isResourceType(type)) {
        for (const steps of listOf(instance.sensitive_attributes)) addAtPath(values, listOf(steps), secrets);
      }
      return {
        address: block + formatKey(instance.index_key as string | number | undefined),
        type,
        values: withoutPassword(type, values),
        dependencies: () => ({ nodes: stringsOf(instance.dependencies) }),
        createFirst: instance.create_before_destroy === true,
        tainted: instance.status === "tainted",
        deposed: instance.deposed !== undefined,
      };
    });
  });
  return { evidence: "state", objects, secrets, engine: engineOf(recordsOf(state.resources)) };
}

/** Visits the managed resources in the output of `terraform show -json`, or in a plan's `prior_state`. */
export function visitShownState(state: unknown, visit: (resource: Values) => void): void {
  const modules = [own(own(state, "values"), "root_module")];
  for (const module of modules) {
    for (const resource of listOf(own(module, "resources"))) {
      if (isRecord(resource) && resource.mode !== "data" && typeof resource.address === "string") visit(resource);
    }
    for (const child of listOf(own(module, "child_modules"))) modules.push(child);
  }
}

export function shownObject(resource: Values, secrets: Set<string>): Deployed {
  const type = stringOf(resource.type) ?? "";
  if (isResourceType(type)) addMarked(resource.values, resource.sensitive_values, secrets);
  return {
    address: resource.address as string,
    type,
    values: withoutPassword(type, recordOf(resource.values)),
    dependencies: () => ({ nodes: stringsOf(resource.depends_on) }),
    tainted: resource.tainted === true,
    deposed: resource.deposed_key !== undefined,
  };
}

/** Other commands print JSON with a `format_version` too, and it must not pass for an empty state. */
function isShownState(document: Values): boolean {
  if (document.values !== undefined) return isRecord(own(document.values, "root_module"));
  return Object.keys(document).every((key) => ["format_version", "terraform_version", "checks"].includes(key));
}

export function readState(file: string, state: Values): Deployment {
  if ("encrypted_data" in state)
    throw new InputError(file, "the state is encrypted; run: tofu state pull > state.json");
  if (isRawState(state)) return readRawState(file, state);
  if (!isShownState(state))
    throw new InputError(file, "it is not a plan or a state; run: terraform state pull > state.json");
  const objects: Deployed[] = [];
  const secrets = new Set<string>();
  visitShownState(state, (resource) => objects.push(shownObject(resource, secrets)));
  return { evidence: "state", objects, secrets };
}

/** A deployed object that the change leaves alone, or deletes, if it is of a type that is checked. */
export function resourceOf(stack: Stack, object: Deployed, action: "keep" | "delete" | "forget"): Resource | undefined {
  const { address, values, deposed, tainted } = object;
  const type = checkedTypeAt(object.type, address);
  if (!type || (deposed && action === "keep")) return undefined;
  const after = action === "keep" ? values : undefined;
  const createBeforeDestroy = deposed || object.createFirst;
  return {
    stack,
    type,
    address,
    action,
    before: values,
    after,
    isFromStateOnly: true,
    deposed,
    tainted,
    createBeforeDestroy,
  };
}
