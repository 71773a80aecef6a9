import { cached, unique } from "../support/collections";
import { ACL, GROUP } from "../model/resource-types";
import { NAME_ARGUMENT } from "../service/provider";
import type { Arguments } from "./arguments";
import {
  instanceIdIn,
  providerOf,
  reference,
  resolveTopic,
  type AccountDeclaration,
  type DerivedResource,
  type GroupDeclaration,
  type TopicDeclaration,
} from "./declarations";
import { logicalIdOf } from "../model/logical-id";
import type { AclSettings } from "./props";

export interface AclEntry extends DerivedResource {
  readonly settings: AclSettings;
  render(): Arguments<typeof ACL>;
}

interface MergedAcl {
  settings: AclSettings;
  readonly key: string;
  /** The name as it is written: a reference, where one is possible. */
  name: string;
}

/** The service keeps one ACL for each user, type and name, so all grants on a name are merged. */
export function aclsOf(account: AccountDeclaration): AclEntry[] {
  const { blueprint, instance } = account;
  const acls = new Map<string, MergedAcl>();
  const aclOf = (settings: AclSettings, key: string): MergedAcl =>
    cached(acls, `${settings.resourceType}/${key}`, () => ({
      settings,
      key,
      name: blueprint.text(settings.resourceName),
    }));
  const merge = (settings: AclSettings, key: string): MergedAcl => {
    const acl = aclOf(settings, key);
    // A grant does not override a Deny. `access-missing` reports the producer or group that the Deny blocks.
    if (acl.settings.decision === settings.decision) {
      acl.settings = { ...acl.settings, actions: unique([...acl.settings.actions, ...settings.actions]).sort() };
    }
    return acl;
  };
  const allow = (action: "Pub" | "Sub", member: TopicDeclaration | GroupDeclaration): void => {
    const resourceType = member.type === GROUP ? "Group" : "Topic";
    const acl = merge({ resourceType, resourceName: member.name, actions: [action], decision: "Allow" }, member.key);
    // Across stacks the name is written out, since a reference could make two stacks wait for each other.
    if (member.type && member.blueprint === blueprint) {
      acl.name = reference(member, NAME_ARGUMENT[member.type], blueprint);
    }
  };

  for (const settings of account.settings.acls ?? []) merge(settings, settings.resourceName);
  for (const topic of account.publishes) allow("Pub", resolveTopic(topic));
  for (const group of account.consumes) {
    allow("Sub", group);
    for (const topic of group.settings.topics ?? []) allow("Sub", resolveTopic(topic));
  }
  return [...acls.values()].map(({ settings, key, name }) => ({
    type: ACL,
    owner: account,
    logicalId: logicalIdOf([...instance.key, account.key, settings.resourceType, key]),
    settings,
    render: () => ({
      provider: providerOf(instance),
      instance_id: instanceIdIn(blueprint, instance),
      username: reference(account, "username", blueprint),
      resource_type: settings.resourceType,
      resource_name: name,
      actions: settings.actions,
      decision: settings.decision,
      ip_whitelists: settings.ipWhitelists?.map((entry) => blueprint.text(entry, instance)),
    }),
  }));
}
