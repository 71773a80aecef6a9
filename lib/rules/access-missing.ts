import { groupBy, unique } from "../support/collections";
import { defineRule, type Problem, type Undecided } from "../model/rule";
import type { Grant, Group, Instance, Producer } from "../model/topology";
import { isKnownName, isUnknown, known } from "../model/unknown";
import { describe, joined, quote } from "../support/words";
import { manifest } from "./support/examples";

type Need = readonly [action: "Pub" | "Sub", type: "Topic" | "Group", name: string];

const MOST_NEEDS_SHOWN = 5;

const example = (grant: string): string =>
  manifest(`
    aclTypes: [default, apache_acl]
    defaultVpcAuthFree: false
    topics:
      orders: {}
    producers:
      checkout: { topics: [orders], client: grpc-java, account: checkout }
    accounts:
      checkout: { password: { variable: checkout_password }${grant} }`);

function needsOf(role: Producer | Group): Need[] {
  const on = (action: Need[0], topics: readonly { name: string }[] = []): Need[] =>
    topics.map(({ name }) => [action, "Topic", name]);
  return role.kind === "producer"
    ? on("Pub", role.topics)
    : [["Sub", "Group", role.name], ...on("Sub", role.topics), ...on("Pub", role.republishesTo)];
}

function enforcementOf(subject: Instance): Problem | Undecided | undefined {
  if (!subject.resource || isUnknown(subject.aclTypes))
    return { subject, reason: "it is not known whether it enforces ACLs" };
  const fix =
    'set aclTypes to include "apache_acl", and defaultVpcAuthFree to false, once every client has credentials';
  const gap = !subject.aclTypes?.includes("apache_acl")
    ? "apache_acl is not among its acl_types"
    : subject.vpcAuthFree && "it lets clients in the VPC connect without credentials";
  return gap
    ? {
        subject,
        at: "acl_types",
        message: `${describe(subject)} cannot enforce its accounts' grants: ${gap}`,
        help: fix,
      }
    : undefined;
}

class Access {
  private readonly allowed = new Set<string>();
  private readonly vagueUsers = new Set<string>();
  private readonly groupGrants: Map<string, Grant[]>;

  constructor(private readonly instance: Instance) {
    for (const { username, resourceType, name, allows } of instance.grants) {
      // Whether the service takes wildcards is not known.
      if (!allows || isUnknown(resourceType) || !isKnownName(name) || name.includes("*")) this.vagueUsers.add(username);
      for (const action of allows ?? [])
        this.allowed.add(JSON.stringify([username, action, known(resourceType), name]));
    }
    const consuming = instance.grants.filter(
      ({ resourceType, allows }) => resourceType === "Group" && allows?.includes("Sub"),
    );
    this.groupGrants = groupBy(consuming, ({ name }) => name);
  }

  *check(subject: Producer | Group): Iterable<Problem | Undecided> {
    // An account that may consume as a group is meant to read that group's topics.
    const implied =
      subject.kind === "group" ? (this.groupGrants.get(subject.name) ?? []).map(({ username }) => username) : [];
    for (const username of unique([subject.account ?? [], implied].flat())) {
      const account = this.instance.accounts.get(username);
      const missing = needsOf(subject).filter((need) => !this.allowed.has(JSON.stringify([username, ...need])));
      const who = `${describe(subject)} connects as account ${quote(username)}`;
      if (account?.isDisabled && username === subject.account) {
        yield { subject, at: "account", message: `${who}, which is disabled`, help: "enable it, or use another" };
      } else if (missing.length === 0) continue;
      else if (this.vagueUsers.has(username) || !isKnownName(username) || (!account && !this.instance.resource)) {
        yield { subject, reason: "not all of its account's grants are known here" };
      } else {
        const needs = missing.map(([action, type, name]) => `${action} on ${type.toLowerCase()} ${quote(name)}`).sort();
        yield {
          subject,
          at: "account",
          message: `${who}, which lacks ${joined(needs.slice(0, MOST_NEEDS_SHOWN))}, so the broker turns it away`,
          help: `${account ? "" : "declare the account, and "}grant it with grantPublish and grantConsume, or an alicloud_rocketmq_acl`,
        };
      }
    }
  }
}

export const accessMissing = defineRule({
  id: "access-missing",
  severity: "warning",
  summary: "An account lacks a grant that its role needs, or the instance cannot enforce grants.",
  explanation: `A new account may do nothing. A producer needs \`Pub\` on its topics. A consumer needs \`Sub\` on its group *and* on its
topics, and \`Pub\` where it republishes; dead-lettering needs no grant. An account's role is known from \`account\` on a
producer or group, or from its grant on a group.

Grants bind only when \`acl_types\` has \`apache_acl\` and clients in the VPC are not exempt from credentials.`,
  examples: { bad: { after: example("") }, good: { after: example(", grantPublish: [orders]") } },
  *check({ after }) {
    for (const instance of after.instances) {
      const hasAccounts = instance.accounts.size > 0 || instance.grants.length > 0;
      const enforcement = hasAccounts ? enforcementOf(instance) : undefined;
      if (enforcement) yield enforcement;
      const areAclsOn = known(instance.aclTypes)?.includes("apache_acl") ?? false;
      if (!areAclsOn && !(enforcement && "reason" in enforcement)) continue;
      const access = new Access(instance);
      for (const role of [...instance.producers, ...instance.groups.values()]) yield* access.check(role);
    }
  },
});
