import { describeBacklogs, groupsBehind, topicsLostWith, whyNotCounted } from "../analysis/backlogs";
import { resourceLossesOf, type ResourceLoss } from "../analysis/losses";
import { defineRule, type Problem } from "../model/rule";
import type { Change, Topic } from "../model/topology";
import { counted, describe } from "../support/words";
import { approvalHelp } from "./support/approval-help";
import { onLiveInstance } from "./support/live-examples";
import { placeToShow } from "./support/loss-help";

const MOST_TOPICS_SHOWN = 3;

const deployed = onLiveInstance(`
    topics:
      orders: {}
      legacy: {}`);

const withoutLegacy = onLiveInstance(
  `
    topics:
      orders: {}`,
  "approvals:\n  - { resource: legacy, loss: deletion, reason: drained in March }\n",
);

const report = (unread: number): string =>
  `topics: [orders, legacy]\ngroups:\n  archive: { unread: { legacy: ${unread} } }\n`;

/** Undefined when every reader has read all of it. */
function describeUnread(topic: Topic): string | undefined {
  const behind = groupsBehind(topic);
  if (behind.length > 0) return `has unread messages: ${describeBacklogs(behind)}`;
  const cause = whyNotCounted(topic);
  return cause && `may have unread messages, which cannot be counted: ${cause}`;
}

function messageOf({ subject, loss }: ResourceLoss, topics: readonly Topic[]): string {
  const lost = `${describe(subject)} is ${loss === "replacement" ? "replaced" : "deleted"}`;
  if (subject.kind === "topic") return `${lost} while it ${describeUnread(subject)}`;
  const shown = topics.slice(0, MOST_TOPICS_SHOWN).map((topic) => `${describe(topic)} ${describeUnread(topic)}`);
  if (topics.length > shown.length) shown.push(`${counted(topics.length - shown.length, "more topic")} may too`);
  return `${lost} while ${shown.join("; ")}`;
}

function adviceFor(topics: readonly Topic[]): string {
  if (topics.some((topic) => groupsBehind(topic).length > 0)) {
    return "stop the senders and let the readers finish; `rocketmq-iac deploy --live --wait 30m` waits for them";
  }
  if (topics.some(({ live }) => !live)) return "compare with a state, or check a plan";
  if (topics.some(({ live }) => live?.gap)) return "allow the call that failed, or try again";
  return "a count needs a group that reads the topic; start one, and let it finish";
}

function problemOf(loss: ResourceLoss, topics: readonly Topic[], change: Change): Problem {
  const { subject } = loss;
  const losses = [{ ...loss, unread: true }];
  return {
    subject,
    shownAt: placeToShow(loss, change),
    message: messageOf(loss, topics),
    help: `${adviceFor(topics)}\n${approvalHelp(losses, change)}`,
    losses,
  };
}

export const unreadMessages = defineRule({
  id: "unread-messages",
  severity: "error",
  needs: "live",
  summary: "A topic that is deleted or replaced has unread messages, or they cannot be counted.",
  explanation: `An approval says that a topic is drained. With \`--live\`, the service says whether it really is. The count is each
reader's lag: messages that wait, and messages that are delivered but not yet acknowledged. When an instance is deleted
or replaced, every topic on it counts.

The service counts for each group. With no reader, or when a call for the count fails, the count is unknown, and that
is an error too. An approval excuses this rule only if it has \`unread: true\`.`,
  examples: {
    bad: { before: deployed, after: withoutLegacy, live: report(12) },
    good: { before: deployed, after: withoutLegacy, live: report(0) },
  },
  *check(change) {
    if (!change.stacks.some(({ live }) => live)) return;
    for (const loss of resourceLossesOf(change)) {
      const topics = topicsLostWith(loss).filter(describeUnread);
      if (topics.length > 0) yield problemOf(loss, topics, change);
      for (const subject of topics) {
        if (subject.live?.gap) yield { subject, reason: subject.live.gap };
      }
    }
  },
});
