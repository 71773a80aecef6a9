import { isFromService } from "../model/live";
import type { Instance } from "../model/topology";
import { stringOf } from "../model/values";

const KEY = /^[\w-]+$/;

function wantedKeyOf(instance: Instance): string {
  const consoleName = isFromService(instance) ? stringOf(instance.resource?.after?.instance_name) : undefined;
  if (consoleName !== undefined && KEY.test(consoleName)) return consoleName;
  if (KEY.test(instance.name)) return instance.name;
  return instance.name
    .replace(/module\.|alicloud_rocketmq_instance\./g, "")
    .replace(/[^A-Za-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}

/** Gives each instance a key of its own in the manifest. */
export function instancesByKey(instances: readonly Instance[]): Map<string, Instance> {
  const byKey = new Map<string, Instance>();
  for (const instance of instances) {
    let key = wantedKeyOf(instance);
    while (byKey.has(key)) key += "-2";
    byKey.set(key, instance);
  }
  return byKey;
}
