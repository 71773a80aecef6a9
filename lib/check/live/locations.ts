// Works out which instances `--live` must read, and in which region each one is.
import type { Pair } from "../../inputs/pairing";
import { isRegion, locationOf, type InstanceLocation } from "../../live/location";
import type { Change, Instance } from "../../model/topology";
import { own, recordOf, recordsOf, stringOf, stringsOf, type Values } from "../../model/values";
import { PROVIDER } from "../../service/provider";
import { indexBy, only, unique } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { describe } from "../../support/words";

/** The variables from which the provider takes its region. */
const REGION_VARIABLES = ["ALIBABA_CLOUD_REGION", "ALICLOUD_REGION"];

/** A region that is an expression gives a value that is not a string. One that is left out gives undefined. */
function regionsInPlan(plan: Values): unknown[] {
  const providers = recordsOf(Object.values(recordOf(own(plan.configuration, "provider_config"))));
  return providers
    .filter(({ name }) => name === PROVIDER.name)
    .map(({ expressions }) => {
      const region = own(expressions, "region");
      const variable = only(stringsOf(own(region, "references")))?.replace(/^var\./, "");
      const value = variable === undefined ? undefined : own(own(plan.variables, variable), "value");
      return own(region, "constant_value") ?? value ?? region;
    });
}

function providerRegionsOf({ stack }: Instance, pair: Pair | undefined): readonly unknown[] {
  return pair?.after.kind === "plan" ? regionsInPlan(pair.after.plan) : (stack?.regions?.() ?? []);
}

/** The provider stores the region with the instance, and with each topic and group. */
function storedRegionOf({ resource, topics, groups }: Instance): string | undefined {
  const resources = [resource, ...[...topics.values(), ...groups.values()].map((member) => member.resource)];
  return resources.map((each) => stringOf(each?.before?.region_id)).find(Boolean);
}

function pairOf({ stack }: Instance, pairs: readonly Pair[]): Pair | undefined {
  return pairs.find(({ after }) => after.name === stack?.name && after.file === stack.file);
}

function regionOf(instance: Instance, pairs: readonly Pair[]): string | undefined {
  const fromEnvironment = REGION_VARIABLES.map((name) => process.env[name]).find(Boolean);
  const pair = pairOf(instance, pairs);
  const stated = providerRegionsOf(instance, pair).map((region) => region ?? fromEnvironment);
  const region = storedRegionOf(instance) ?? (stated.length === 0 ? fromEnvironment : only(unique(stated)));
  return typeof region === "string" && isRegion(region) ? region : undefined;
}

/** In a plan, against a state or in a first deploy, an instance that has no id yet is a new one, and there is nothing to read. */
function assertIsNew(instance: Instance, pair: Pair | undefined): void {
  const { stack, resource } = instance;
  const isShown = stack?.evidence === "plan" || stack?.evidence === "state" || pair?.firstDeploy !== undefined;
  if (isShown && !resource?.imported) return;
  throw new InputError(
    stack?.file ?? instance.name,
    `--live needs the id of ${describe(instance)}, which this input does not show; ` +
      "add its state with --against, or check a plan",
  );
}

/** An instance that only other stacks use is not part of the change, and these credentials may not reach it. */
function isInChange({ stack, topics, groups }: Instance, otherStacks: ReadonlySet<string>): boolean {
  const stacks = [stack, ...[...topics.values(), ...groups.values()].map((member) => member.stack)];
  return stacks.some((each) => each !== undefined && !otherStacks.has(each.name));
}

/** The instances in the change that the service already has. It throws when the input does not show which they are. */
export function deployedInstances(change: Change, pairs: readonly Pair[]): Instance[] {
  const otherStacks = new Set(pairs.filter(({ isOtherStack }) => isOtherStack).map(({ after }) => after.name));
  const instances = [...change.after.instances, ...change.before.instances].filter((instance) =>
    isInChange(instance, otherStacks),
  );
  for (const instance of instances) {
    if (instance.id === undefined) assertIsNew(instance, pairOf(instance, pairs));
  }
  const deployed = instances.filter(({ id }) => id !== undefined);
  return [...indexBy(deployed, ({ identity }) => identity).values()];
}

export function locate(instance: Instance, pairs: readonly Pair[]): InstanceLocation {
  const region = regionOf(instance, pairs);
  if (region !== undefined) return locationOf(region, instance.identity, instance.id);
  throw new InputError(
    instance.stack?.file ?? instance.name,
    `--live needs the region of ${describe(instance)}, which neither a state nor the provider shows; ` +
      `write it as plain text in the provider, or give \`check\` one more input, live:REGION/${instance.id}`,
  );
}
