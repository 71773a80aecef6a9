import type { Action } from "../../model/resource";
import { DATA } from "../../model/resource-types";
import { isUnknown } from "../../model/unknown";
import { isScalar, own, type Values } from "../../model/values";
import { cached } from "../../support/collections";
import { statedExpression } from "../config/bodies";
import { evaluateOrUnknown } from "../eval/evaluate";
import { marked } from "../eval/marks";
import { STRING } from "../eval/types";
import type { Value } from "../eval/value";
import type { Deployed } from "../state/state";
import type { DeployedObjects } from "./deployed-objects";
import { compareValues, isIgnored } from "./diff";
import { fingerprintOf } from "./fingerprint";
import { ignoredPaths } from "./lifecycle";
import { causesOf, type ModelValues } from "./model-values";
import type { BlockInstance } from "./module-instance";

/** Only its provider knows what happens to a resource of another type, so most get one of the last two. */
export type OtherAction = Exclude<Action, "delete" | "forget"> | "arguments-changed" | "no-change-seen";

export function isChanging(action: OtherAction | undefined): boolean {
  return action !== undefined && action !== "keep" && action !== "no-change-seen";
}

const NOT_COMPARED = ["//", "count", "for_each", "depends_on", "provider", "lifecycle", "dynamic", "provisioner"];

/** Alibaba Cloud changes these in place for the networks, security groups and keys that an instance uses. */
function isLabel(type: string, name: string): boolean {
  return type.startsWith("alicloud_") && /(^|_)(name|description|tags)$/.test(name);
}

function hasChanged(old: unknown, now: unknown, isFromState: boolean): boolean {
  if (isScalar(old) && isScalar(now)) return String(old) !== String(now);
  if (isUnknown(now) && now.isNew) return true;
  return !isFromState && (isUnknown(old) || isUnknown(now)) && compareValues(old, now) !== "same";
}

interface Options {
  readonly model: ModelValues;
  readonly objects: DeployedObjects;
  readonly isImported: (address: string) => boolean;
  /** Whether a resource that is not known to be deployed is sure to be new. */
  readonly createsNew: boolean;
}

/** What can be told about data sources, and about resources of types that are not checked, such as a VPC. */
export class OtherResources {
  private readonly actions = new Map<string, OtherAction>();
  private readonly fingerprints = new Map<string, string>();

  constructor(private readonly options: Options) {}

  /** An argument reads back as it was written. Anything else is unknown, and stays the same while the arguments do. */
  attribute(instance: BlockInstance, name: string): Value {
    const { block, address, scope } = instance;
    if (block.isManaged && name === "id") return marked(this.idOf(instance), { origin: { address, attribute: name } });
    const argument = block.type === DATA && name === "output" ? "input" : name;
    const expression = block.isManaged ? statedExpression(block.body.attribute(argument)) : undefined;
    if (expression) return evaluateOrUnknown(expression, scope);
    if (block.isManaged) this.actionOf(instance);
    const fingerprint = cached(this.fingerprints, address, () =>
      fingerprintOf(block.body, scope, (each) => block.isManaged && isLabel(block.type, each)),
    );
    const cause = { kind: block.isManaged ? "resource" : "data", name: address } as const;
    return this.options.model.unknown(`${address}.${name}`, cause, { fingerprint });
  }

  actionOf(instance: BlockInstance): OtherAction {
    return cached(this.actions, instance.address, () => this.decide(instance));
  }

  /** The action of a resource that an expression has referred to. */
  actionAt(address: string): OtherAction | undefined {
    return this.actions.get(address);
  }

  /** The arguments by which a change shows, and the id. */
  valuesOf(instance: BlockInstance): Values {
    return { ...this.argumentsOf(instance), id: this.options.model.toModel(this.idOf(instance)) };
  }

  private argumentsOf({ block: { body, type }, scope }: BlockInstance): Values {
    const names = body.names().filter((name) => !NOT_COMPARED.includes(name) && !isLabel(type, name));
    const attributes = names.flatMap((name) => body.attribute(name) ?? []);
    const { model } = this.options;
    return Object.fromEntries(
      attributes.map((each) => [each.name, model.toModel(evaluateOrUnknown(each.expression, scope))]),
    );
  }

  private decide(instance: BlockInstance): OtherAction {
    const object = this.options.objects.find(instance.address);
    if (!object) return this.options.isImported(instance.address) ? "keep" : "create";
    if (object.tainted) return "replace";
    const changed = this.changedArguments(instance, object);
    if (object.type !== DATA) return changed.length > 0 ? "arguments-changed" : "no-change-seen";
    if (changed.length === 0) return causesOf(this.argumentsOf(instance)).length > 0 ? "no-change-seen" : "keep";
    return changed.includes("triggers_replace") ? "replace" : "update";
  }

  private changedArguments(instance: BlockInstance, { values: old, type }: Deployed): string[] {
    const now = this.argumentsOf(instance);
    const ignored = ignoredPaths(instance.block.body);
    const isFromState = this.options.objects.deployment?.evidence === "state";
    const differs = (name: string): boolean =>
      type === DATA
        ? compareValues(own(old, name), now[name]) === "different"
        : hasChanged(own(old, name), now[name], isFromState);
    const names = type === DATA ? ["input", "triggers_replace"] : Object.keys(now);
    return names.filter((name) => !isIgnored([name], ignored) && differs(name));
  }

  private idOf(instance: BlockInstance): Value {
    const { model, objects, createsNew } = this.options;
    const { address } = instance;
    const action = this.actionOf(instance);
    const id = !isChanging(action) || action === "update" ? objects.find(address)?.values.id : undefined;
    if (id !== undefined) return model.fromModel(id);
    const isNew = createsNew && (action === "create" || action === "replace");
    const fingerprint = action === "arguments-changed" ? action : "";
    return model.unknown(`${address}.id`, { kind: "resource", name: address }, { isNew, fingerprint, type: STRING });
  }
}
