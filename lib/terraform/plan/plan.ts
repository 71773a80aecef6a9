import { lazy } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { ACCOUNT, GROUP, TOPIC } from "../../model/resource-types";
import { PASSWORD, type Resource, type Stack } from "../../model/resource";
import { isRecord, listOf, own, recordOf, recordsOf, stringOf, stringsOf, type Values } from "../../model/values";
import { EMPTY_SCOPE } from "../eval/scope";
import { commentsFor } from "../predict/block-comments";
import { ModelValues } from "../predict/model-values";
import { diff } from "../predict/diff";
import type { ModuleTree } from "../config/module-tree";
import { referencesOfAttribute } from "../graph/body-references";
import { addMarked } from "../state/secrets";
import { resourceOf, shownObject, visitShownState, type Deployment } from "../state/state";
import { checkedType, MAKE_A_PLAN, otherChanges, resourceOfChange } from "./changes";
import { markUnknowns, resolveUnknowns } from "./unknowns";
import { PlanReferences } from "./plan-references";

/** A plan, with what is known about its origin. */
interface PlanFile extends Pick<Stack, "name" | "file"> {
  readonly locate?: Stack["locate"];
  readonly plan: Values;
  readonly source: () => ModuleTree | undefined;
}

export function isPlan(document: Values): boolean {
  return Boolean(document.resource_changes) || isRecord(document.planned_values);
}

export function assertUsablePlan(file: string, plan: Values): void {
  if (!/^[01]\./.test(stringOf(plan.format_version) ?? "1.")) {
    throw new InputError(file, "its format_version is past 1.x, which needs a later release of rocketmq-iac");
  }
  if (!Array.isArray(plan.resource_changes ?? []))
    throw new InputError(file, `resource_changes is not a list; run: ${MAKE_A_PLAN}`);
}

/** `terraform destroy` deletes everything, even what the configuration still has. */
function isDestroyPlan(
  changes: readonly unknown[],
  references: PlanReferences,
  resources: readonly Resource[],
): boolean {
  const isDeletion = (entry: unknown): boolean =>
    own(entry, "mode") === "data" || stringsOf(own(own(entry, "change"), "actions")).join() === "delete";
  const isStillConfigured = (entry: unknown): boolean =>
    own(entry, "action_reason") === undefined && references.bodyAt(stringOf(own(entry, "address")) ?? "") !== undefined;
  return resources.every((resource) => !resource.after) && changes.every(isDeletion) && changes.some(isStillConfigured);
}

function exposureOf(resource: Resource, change: Values, references: PlanReferences): string | undefined {
  if (own(change.after_sensitive, "password") === true) return undefined;
  const expression = references.bodyAt(resource.address)?.attribute("password");
  if (expression === undefined) return undefined;
  return referencesOfAttribute(expression).length === 0 ? PASSWORD.literal : PASSWORD.exposedVariable;
}

/** Worked out as for a configuration, not taken from `replace_paths`, so that one approval holds for both. */
function replacementCauses({ type, before = {}, after = {} }: Resource): Pick<Resource, "replacedBy"> {
  const { replacedBy, mayBeReplacedBy } = diff(type, before, after, []);
  return { replacedBy: [...replacedBy, ...mayBeReplacedBy] };
}

function valuesBeforeRefresh(plan: Values): Map<unknown, Values> {
  const entries = recordsOf(plan.resource_drift).filter(({ type }) => type === TOPIC || type === GROUP);
  return new Map(entries.map(({ address, change }) => [address, recordOf(own(change, "before"))]));
}

/** What is deployed and has no change, as it stands. */
function leftAlone(stack: Stack, plan: Values, secrets: Set<string>): Resource[] {
  const changed = new Set<unknown>(stack.resources.filter(({ deposed }) => !deposed).map(({ address }) => address));
  const resources: Resource[] = [];
  visitShownState(plan.prior_state, (shown) => {
    const resource =
      !changed.has(shown.address) && checkedType(shown) && resourceOf(stack, shownObject(shown, secrets), "keep");
    if (resource) resources.push(resource);
  });
  return resources;
}

/** A plan brings its own "before". What was deployed adds the one thing it omits: `create_before_destroy`. */
export function stackOfPlan(
  id: string,
  { name, file, locate, plan, source }: PlanFile,
  deployment: Deployment | undefined,
): Stack {
  const resources: Resource[] = [];
  const secrets = new Set(deployment?.secrets);
  const references = new PlanReferences(plan, source, resources, () => otherChanges(changes, createsFirst()));
  const stack = {
    id,
    name,
    kind: "plan" as const,
    file,
    locate,
    evidence: "plan" as const,
    isDestroyed: false,
    resources,
    references,
    secrets,
    blindSpots: [],
    comments: undefined as Stack["comments"],
  };
  const createsFirst = lazy(
    () => new Map(deployment?.objects.filter((each) => !each.deposed).map((each) => [each.address, each.createFirst])),
  );
  const changes = listOf(plan.resource_changes);
  const earlier = { beforeRefresh: valuesBeforeRefresh(plan), createsFirst };

  for (const entry of changes) {
    const type = isRecord(entry) && checkedType(entry);
    if (!type) continue;
    const resource = resourceOfChange(stack, type, entry, earlier);
    const change = recordOf(entry.change);
    addMarked(change.before, change.before_sensitive, secrets);
    addMarked(change.after, change.after_sensitive, secrets);
    markUnknowns(resource, change.after_unknown);
    if (type === ACCOUNT) {
      if (resource.before) resource.before.password = undefined;
      if (resource.after) resource.after.password = exposureOf(resource, change, references);
    }
    if (entry.action_reason === "replace_by_triggers") references.triggered.add(resource);
    resources.push(resource);
  }
  // With -target or -refresh-only, some deployed resources have no change.
  for (const resource of leftAlone(stack, plan, secrets)) resources.push(resource);
  resolveUnknowns(resources, references);
  for (const resource of resources)
    if (resource.action === "replace") Object.assign(resource, replacementCauses(resource));
  stack.isDestroyed = isDestroyPlan(changes, references, resources);
  // The values of a plan's variables and locals are not evaluated, so a template in a comment is unknown.
  const places = source() ? resources.map(({ address }) => ({ address, scope: EMPTY_SCOPE })) : undefined;
  stack.comments = places && commentsFor(references.complete(), places, new ModelValues(id));
  return stack;
}
