import { hasFailed, isFromService } from "../../model/live";
import type { Undecided } from "../../model/rule";
import type { Change, Group, Instance, Topology } from "../../model/topology";
import { append } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { describe, named } from "../../support/words";

const NEED_SUBSCRIPTIONS = [
  "dead-letter-to-source",
  "dead-letter-loop",
  "dead-letter-shared-consumer",
  "dead-letter-chain",
  "dead-letter-unread",
  "dead-letter-origin",
];

const NEED_POLICY = [
  ...NEED_SUBSCRIPTIONS,
  "dead-letter-topic-type",
  "dead-letter-topic-missing",
  "dead-letter-discarded",
  "dead-letters-waiting",
  "retry-policy-mismatch",
  "retry-outlives-retention",
];

/** Each call that failed for a group, with the rules that lack its answer. The rules about lag report their own. */
function failuresOf(group: Group): [failure: string, rules: string[]][] {
  const { policy, topics } = group.live ?? {};
  const isDeclared = !isFromService(group);
  const failures: [string, string[]][] = [];
  if (hasFailed(policy)) failures.push([policy.failure, ["deletion-order", ...(isDeclared ? ["drift"] : NEED_POLICY)]]);
  if (hasFailed(topics)) failures.push([topics.failure, group.topics ? ["drift"] : NEED_SUBSCRIPTIONS]);
  return failures;
}

function* undecidedOn(subject: Instance, ruleId: string): Iterable<Undecided> {
  const groupsByFailure = new Map<string, Group[]>();
  for (const group of subject.groups.values()) {
    for (const [failure, rules] of failuresOf(group)) {
      if (rules.includes(ruleId)) append(groupsByFailure, failure, group);
    }
  }
  for (const [failure, groups] of groupsByFailure)
    yield { subject, reason: `${failure} for ${named("group", groups)}` };
  const accessFailure = subject.live?.accessFailure;
  if (accessFailure && ruleId === "access-missing") yield { subject, reason: accessFailure.failure };
}

/** What a rule cannot decide because a call to the service was denied or failed. */
export function undecidedAfterFailedCalls({ after }: Change, ruleId: string): Undecided[] {
  return after.instances.flatMap((instance) => (instance.live ? [...undecidedOn(instance, ruleId)] : []));
}

/** A manifest or a table cannot say "not checked", so it would show a guess as a fact. */
export function assertPoliciesWereRead({ groups }: Topology): void {
  for (const group of groups.filter(isFromService)) {
    const policy = group.live?.policy;
    if (hasFailed(policy)) throw new InputError(group.stack?.file ?? "", `${policy.failure} for ${describe(group)}`);
  }
}
