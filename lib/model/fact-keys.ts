import { groupBy, unique } from "../support/collections";
import { blockOf, localAddress } from "./address";
import type { ConfigInstance } from "./config";
import { INSTANCE } from "./resource-types";
import type { Instance } from "./topology";

/** The keys of the configuration's `instances` that mean this instance. Its resource name works in any module. */
export function factKeysOf({ address, name, id, resource }: Instance): string[] {
  const keys = id === undefined ? [name, address] : [name, address, id];
  if (!resource) return keys;
  const block = blockOf(address);
  const blockInModule = localAddress(block);
  return unique([blockInModule.slice(INSTANCE.length + 1), ...keys, block, blockInModule]);
}

/** Gives the instances that one entry of the configuration's `instances` is about. */
export function instanceFinder<I extends Instance>(
  instances: readonly I[],
): (key: string, facts: ConfigInstance) => I[] {
  const entries = instances.flatMap((instance) => factKeysOf(instance).map((key) => ({ key, instance })));
  const byKey = groupBy(entries, ({ key }) => key);
  return (key, { stack }) =>
    unique((byKey.get(key) ?? []).map(({ instance }) => instance)).filter(
      (instance) => stack === undefined || stack === instance.stack?.name,
    );
}
