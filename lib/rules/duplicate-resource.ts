import { accessTakenTooEarly, serviceKeyOf, takesOwnName } from "../analysis/obligations";
import { append, cached, compare } from "../support/collections";
import { defineRule, type Problem, type Undecided } from "../model/rule";
import type { Grant, Member } from "../model/topology";
import { isKnownName } from "../model/unknown";
import { describe, quote } from "../support/words";
import { terraform, topic } from "./support/examples";

/** Each name that has several declarations, with those in a fixed order. */
function duplicatesIn<M extends Member>(members: readonly M[], firstOf: (member: M) => M | undefined): M[][] {
  const later = new Map<M, M[]>();
  for (const member of members) {
    const first = firstOf(member);
    if (first && first !== member) append(later, first, member);
  }
  const place = ({ resource, stack, address }: M): string => `${resource?.before ? 0 : 1} ${stack?.name} ${address}`;
  return [...later].map(([first, others]) => [first, ...others].sort((a, b) => compare(place(a), place(b))));
}

function firstGrants(): (grant: Grant) => Grant | undefined {
  const seen = new Map<string, Grant>();
  return (grant) => cached(seen, serviceKeyOf(grant), () => grant);
}

function* duplicateProblems([first, ...others]: readonly Member[]): Iterable<Problem | Undecided> {
  for (const subject of others) {
    const isElsewhere = first?.stack !== subject.stack;
    if (isElsewhere && !isKnownName(subject.name)) {
      yield { subject, reason: "another stack uses the same expression for a name, and its value is not known" };
      continue;
    }
    const owner = `${first?.address}${isElsewhere ? ` in stack ${quote(first?.stack?.name ?? "")}` : ""}`;
    yield {
      subject,
      message: `${describe(subject)} is also declared as ${owner}; the service refuses the second, and deleting either deletes both`,
      help:
        subject.kind === "grant"
          ? "merge them into one ACL resource that has all the actions"
          : "declare it once and refer to it, or give one another name",
    };
  }
}

export const duplicateResource = defineRule({
  id: "duplicate-resource",
  severity: "error",
  fixed: true,
  summary: "Two resources have one name on one instance, or a replacement with `create_before_destroy` keeps its name.",
  explanation: `A topic, group, account or ACL is known to the service by its instance and name, not by its Terraform address.
The second creation fails. With \`create_before_destroy\`, a replacement collides with the object that it replaces.
An account or ACL that one address deletes while another creates it is a warning.

Declare each name once. Where another stack needs a topic, refer to it as an existing one.`,
  examples: {
    bad: { after: terraform({ a: topic("orders"), b: topic("orders") }) },
    good: { after: terraform({ a: topic("orders"), b: topic("orders", { instance_id: "rmq-2" }) }) },
  },
  *check(change) {
    const { topics, groups, accounts, grants } = change.after;
    const duplicates: Member[][] = [
      ...duplicatesIn(topics, ({ instance, name }) => instance.topics.get(name)),
      ...duplicatesIn(groups, ({ instance, name }) => instance.groups.get(name)),
      ...duplicatesIn(accounts, ({ instance, name }) => instance.accounts.get(name)),
      ...duplicatesIn(grants, firstGrants()),
    ];
    for (const declarations of duplicates) yield* duplicateProblems(declarations);
    for (const { taker: subject, holder } of accessTakenTooEarly(change)) {
      yield {
        subject,
        severity: "warning",
        message: `${describe(subject)} is created here and deleted at ${holder.address}, in no fixed order; the apply may fail, or leave clients without it`,
        help: `move it from ${holder.address} with a moved block or movedFrom, or delete it in an apply of its own first`,
      };
    }
    for (const members of [topics, groups, accounts, grants]) {
      for (const subject of members) {
        if (!takesOwnName(subject, change)) continue;
        yield {
          subject,
          message: `${describe(subject)} is replaced with create_before_destroy, but the old one still has the name when the new one is created; the apply fails`,
          help: "remove create_before_destroy from it and from what depends on it, or give the new one another name",
        };
      }
    }
  },
});
