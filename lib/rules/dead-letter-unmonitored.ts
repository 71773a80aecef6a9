import { groupBy } from "../support/collections";
import { ARRIVAL_METRICS, BACKLOG_METRICS } from "../service/metrics";
import { defineRule } from "../model/rule";
import type { Alarm, Group, Instance, Topic } from "../model/topology";
import { isKnownName } from "../model/unknown";
import { describe } from "../support/words";
import { manifest } from "./support/examples";
import { helpToWatch } from "./support/alarm-help";

const example = (alarms: string): string =>
  manifest(`
    topics:
      orders: { deadLetterQueue: true }
    consumerGroups:
      billing: { topics: [orders], deadLetter: { topic: DLQ-orders } }
    ${alarms}`);

class AlarmCoverage {
  readonly isUncertain: boolean;
  private readonly arrivals: Map<string | undefined, Alarm[]>;
  private readonly backlogs: Set<string>;
  private readonly backlogTopics: Set<string | undefined>;

  constructor({ alarms, groups }: Instance) {
    const of = (metrics: readonly string[]): Alarm[] =>
      alarms.filter(({ metric, isUncertain }) => !isUncertain && metrics.includes(metric));
    const backlogs = of(BACKLOG_METRICS);
    const isRelevant = ({ metric }: Alarm): boolean =>
      [...ARRIVAL_METRICS, ...BACKLOG_METRICS].includes(metric) || !isKnownName(metric);
    const hasUndeclaredTopics = ({ group, topic }: Alarm): boolean =>
      topic === undefined && !groups.get(group ?? "")?.topics;
    this.isUncertain =
      alarms.some((alarm) => alarm.isUncertain && isRelevant(alarm)) || backlogs.some(hasUndeclaredTopics);
    this.arrivals = groupBy(of(ARRIVAL_METRICS), ({ group }) => group);
    this.backlogs = new Set(backlogs.filter(({ topic }) => topic === undefined).map(({ group }) => group ?? ""));
    this.backlogTopics = new Set(backlogs.map(({ topic }) => topic));
  }

  covers(topic: Topic): boolean {
    const seesArrivals = ({ name }: Group): boolean => this.arrivals.has(name) || this.arrivals.has(undefined);
    const seesBacklog = ({ name }: Group): boolean => this.backlogs.has(name) || this.backlogs.has("");
    return this.backlogTopics.has(topic.name) || topic.readers.some(seesBacklog) || topic.targetOf.every(seesArrivals);
  }
}

export const deadLetterUnmonitored = defineRule({
  id: "dead-letter-unmonitored",
  severity: "note",
  summary: "No alarm watches a dead-letter target's arrivals or backlog.",
  explanation: `Nobody learns that messages are failing. The vendor advises alarms on both.

Set \`alarms\` on the instance. Your own \`alicloud_cms_alarm\` counts too: in the namespace \`acs_rocketmq\`, on
\`SendDLQMessageCountPerGid\` for every group that sends there, or on the lag of a group that reads the topic.`,
  examples: { bad: { after: example("") }, good: { after: example("alarms: { contactGroup: on-call }") } },
  *check({ after }) {
    for (const instance of after.instances) {
      const coverage = new AlarmCoverage(instance);
      for (const subject of instance.topics.values()) {
        if (subject.targetOf.length === 0 || !subject.exists || coverage.covers(subject)) continue;
        yield coverage.isUncertain
          ? { subject, reason: "an alarm may watch it, but the input does not show what that alarm covers" }
          : {
              subject,
              message: `no alarm watches the dead letters in ${describe(subject)}, so nobody learns that messages are failing`,
              help: helpToWatch(subject),
            };
      }
    }
  },
});
