import { METRIC_NAMESPACE, METRICS, type AlarmKind } from "../service/metrics";
import type { ALARM } from "../model/resource-types";
import { DEFAULTS } from "../model/traits";
import type { Arguments } from "./arguments";
import type { Blueprint, Section } from "./blueprint";
import {
  instanceIdIn,
  labelOf,
  providerOf,
  reference,
  resolved,
  type GroupDeclaration,
  type TopicDeclaration,
} from "./declarations";
import { logicalIdOf } from "../model/logical-id";
import type { AlarmSettings } from "./props";

interface Watch {
  readonly kind: AlarmKind;
  readonly group?: GroupDeclaration;
  readonly topic?: TopicDeclaration;
}

const INSTANCE_KINDS: readonly AlarmKind[] = ["throttledSends", "throttledReceives", "tpsUtilization"];
const SHORTEST_PERIOD_SECONDS = 60;

function watchesOf({ instance, groups }: Section, blueprint: Blueprint): Watch[] {
  const targets = new Set(instance.groups.map(({ deadLetter }) => "topic" in deadLetter && deadLetter.topic.name));
  const watches: Watch[] = instance.blueprint === blueprint ? INSTANCE_KINDS.map((kind) => ({ kind })) : [];
  for (const group of groups) {
    const topics = group.settings.topics ?? [];
    const deadLetterTopics = topics.filter((topic) => targets.has(topic.name));
    if ("topic" in group.deadLetter) watches.push({ kind: "deadLetterArrivals", group });
    for (const topic of deadLetterTopics) watches.push({ kind: "deadLetterBacklog", group, topic: resolved(topic) });
    if (topics.length === 0 || deadLetterTopics.length < topics.length) watches.push({ kind: "consumerLag", group });
  }
  return watches;
}

/** References, because in a first plan the whole string is unknown and only they show what an alarm watches. */
function dimensionsOf({ group, topic }: Watch, instanceId: string, blueprint: Blueprint): string {
  const isLocal = topic?.type && topic.blueprint === blueprint;
  return JSON.stringify([
    {
      instanceId,
      groupId: group && reference(group, "consumer_group_id", blueprint),
      topic: isLocal ? reference(topic, "topic_name", blueprint) : blueprint.text(topic?.name),
    },
  ]);
}

/** The section's alarms, by logical id. A group's alarms are in the group's stack. */
export function renderAlarms(section: Section, blueprint: Blueprint): [string, Arguments<typeof ALARM>][] {
  const { instance } = section;
  const settings = instance.settings.alarms;
  if (!settings) return [];
  return watchesOf(section, blueprint).flatMap((watch) => {
    const own: Partial<AlarmSettings> | undefined = watch.group?.settings.alarms;
    const threshold = own?.[watch.kind] ?? settings[watch.kind] ?? DEFAULTS[watch.kind];
    if (threshold === false) return [];
    const { metric, statistic, level, minutes } = METRICS[watch.kind];
    const kind = watch.kind.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const keys = [watch.group?.key, watch.topic?.key].filter((key) => key !== undefined);
    const escalation = { statistics: statistic, comparison_operator: ">=", threshold: `${threshold}`, times: minutes };
    const body: Arguments<typeof ALARM> = {
      provider: providerOf(instance),
      name: blueprint.text(["rocketmq", labelOf(instance), ...keys, kind].join(" ")),
      project: METRIC_NAMESPACE,
      metric,
      metric_dimensions: dimensionsOf(watch, instanceIdIn(blueprint, instance), blueprint),
      period: SHORTEST_PERIOD_SECONDS,
      contact_groups: [blueprint.text(settings.contactGroup, instance)],
      silence_time: settings.silenceTime,
      webhook: settings.webhook && blueprint.text(settings.webhook, instance, true),
      [`escalations_${level}`]: escalation,
    };
    return [[logicalIdOf([...instance.key, ...keys, kind]), body]];
  });
}
