import { defineRule, type Problem, type Undecided } from "../model/rule";
import type { Grant, Group, Instance, Producer, Topic } from "../model/topology";
import { isKnownName, isUnknown, known } from "../model/unknown";
import { groupBy, unique } from "../support/collections";
import { describe, didYouMean, firstFew, quote } from "../support/words";
import { manifest } from "./support/examples";
import { helpToGrant, type Permission } from "./support/grant-help";
import { mistypedGrants } from "./support/mistyped-grants";
import { helpToSet } from "./support/snippets";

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

function permissionsFor(role: Producer | Group): Permission[] {
  const on = (action: Permission["action"], topics: readonly Topic[] = []): Permission[] =>
    topics.map(({ name }) => ({ action, type: "Topic", name }));
  if (role.kind === "producer") return on("Pub", role.topics);
  const onGroup: Permission = { action: "Sub", type: "Group", name: role.name };
  return [onGroup, ...on("Sub", role.topics), ...on("Pub", role.republishesTo)];
}

function enforcementOf(subject: Instance): Problem | Undecided | undefined {
  if (!subject.resource || isUnknown(subject.aclTypes)) {
    return { subject, reason: "it is not known whether an instance enforces ACLs" };
  }
  const hasAcls = subject.aclTypes?.includes("apache_acl") ?? false;
  if (hasAcls && !subject.vpcAuthFree) return undefined;
  const gap = hasAcls
    ? "it lets clients in the VPC connect without credentials"
    : "apache_acl is not among its acl_types";
  return {
    subject,
    at: "acl_types",
    message: `${describe(subject)} cannot enforce its accounts' grants: ${gap}`,
    help: helpToSet(subject, "once every client has credentials, turn ACLs on (in Terraform, in the acl_info block)", {
      acl_types: unique([...(subject.aclTypes ?? ["default"]), "apache_acl"]),
      default_vpc_auth_free: false,
    }),
  };
}

class Access {
  private readonly allowed = new Set<string>();
  private readonly usersWithUnknownGrants = new Set<string>();
  private readonly groupGrants: Map<string, Grant[]>;

  constructor(private readonly instance: Instance) {
    for (const { username, resourceType, name, allows } of instance.grants) {
      // Whether the service takes wildcards is not known.
      const isKnown = allows && !isUnknown(resourceType) && isKnownName(name) && !name.includes("*");
      if (!isKnown) this.usersWithUnknownGrants.add(username);
      for (const action of allows ?? [])
        this.allowed.add(JSON.stringify([username, action, known(resourceType), name]));
    }
    const consuming = instance.grants.filter(
      ({ resourceType, allows }) => resourceType === "Group" && allows?.includes("Sub"),
    );
    this.groupGrants = groupBy(consuming, ({ name }) => name);
  }

  *check(role: Producer | Group): Iterable<Problem | Undecided> {
    // An account that may consume as a group is meant to read that group's topics.
    const consumers = role.kind === "group" ? (this.groupGrants.get(role.name) ?? []) : [];
    for (const username of unique([role.account ?? [], consumers.map((grant) => grant.username)].flat())) {
      const outcome = this.checkAccount(role, username);
      if (outcome) yield outcome;
    }
  }

  private checkAccount(subject: Producer | Group, username: string): Problem | Undecided | undefined {
    const { accounts, resource } = this.instance;
    const account = accounts.get(username);
    const who = `${describe(subject)} connects as account ${quote(username)}`;
    if (account?.isDisabled && username === subject.account) {
      const help = helpToSet(account, `use another account, or enable ${describe(account)}`, {
        account_status: "ENABLE",
      });
      return { subject, at: "account", message: `${who}, which is disabled`, help };
    }
    const missing = permissionsFor(subject).filter(
      ({ action, type, name }) => !this.allowed.has(JSON.stringify([username, action, type, name])),
    );
    if (missing.length === 0) return undefined;
    if (this.usersWithUnknownGrants.has(username) || !isKnownName(username) || (!account && !resource)) {
      return { subject, reason: "not all the grants of an account are known here" };
    }
    const lacks = missing.map(({ action, type, name }) => `${action} on ${type.toLowerCase()} ${quote(name)}`).sort();
    return {
      subject,
      at: "account",
      message: `${who}, which lacks ${firstFew(lacks)}, so the broker refuses it`,
      help: account
        ? helpToGrant(account, subject, missing)
        : `${didYouMean(username, [...accounts.keys()])}declare the account, and grant what is missing`,
    };
  }
}

export const accessMissing = defineRule({
  id: "access-missing",
  severity: "warning",
  summary: "An account lacks a grant that its role needs, an ACL has a mistyped name, or the instance ignores grants.",
  explanation: `A new account may do nothing. A producer needs \`Pub\` on its topics. A consumer needs \`Sub\` on its group *and* on its
topics, and \`Pub\` where it republishes; dead-lettering needs no grant. An account's role is known from \`account\` on a
producer or group, or from its grant on a group.

Grants have an effect only when \`acl_types\` has \`apache_acl\` and clients in the VPC need credentials too. An ACL is
taken to be mistyped when its topic, group or account is not declared, and one with nearly that name is.`,
  examples: { bad: { after: example("") }, good: { after: example(", grantPublish: [orders]") } },
  *check({ after }) {
    for (const instance of after.instances) {
      yield* mistypedGrants(instance);
      const hasAccounts = instance.accounts.size > 0 || instance.grants.length > 0;
      const enforcement = hasAccounts ? enforcementOf(instance) : undefined;
      if (enforcement) yield enforcement;
      const areAclsOn = known(instance.aclTypes)?.includes("apache_acl") ?? false;
      const mayAclsBeOn = enforcement !== undefined && "reason" in enforcement;
      if (!areAclsOn && !mayAclsBeOn) continue;
      const access = new Access(instance);
      for (const role of [...instance.producers, ...instance.groups.values()]) yield* access.check(role);
    }
  },
});
