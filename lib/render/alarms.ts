import { METRIC_NAMESPACE, METRICS, type AlarmKind } from "../service/metrics";
import { ALARM } from "../model/resource-types";
import { DEFAULTS } from "../model/traits";
import type { Values } from "../model/values";
import type { Arguments } from "./arguments";
import type { Blueprint, Section } from "./blueprint";
import {
  instanceIdIn,
  labelOf,
  providerOf,
  reference,
  resolveTopic,
  type DerivedResource,
  type GroupDeclaration,
  type InstanceDeclaration,
  type TopicDeclaration,
} from "./declarations";
import { logicalIdOf } from "../model/logical-id";
import type { AlarmSettings, Threshold } from "./props";

interface Watch {
  readonly kind: AlarmKind;
  readonly group?: GroupDeclaration;
  readonly topic?: TopicDeclaration;
}

const INSTANCE_KINDS: readonly AlarmKind[] = ["throttledSends", "throttledReceives", "tpsUtilization"];
const SHORTEST_PERIOD_SECONDS = 60;

function watchesOf({ instance, groups }: Section, blueprint: Blueprint): Watch[] {
  const targets = new Set(
    instance.groups.flatMap(({ deadLetter }) => ("topic" in deadLetter ? deadLetter.topic.name : [])),
  );
  const watches: Watch[] = instance.blueprint === blueprint ? INSTANCE_KINDS.map((kind) => ({ kind })) : [];
  for (const group of groups) {
    const topics = group.settings.topics ?? [];
    const deadLetterTopics = topics.filter((topic) => targets.has(topic.name));
    if ("topic" in group.deadLetter) watches.push({ kind: "deadLetterArrivals", group });
    for (const topic of deadLetterTopics)
      watches.push({ kind: "deadLetterBacklog", group, topic: resolveTopic(topic) });
    if (topics.length === 0 || deadLetterTopics.length < topics.length) watches.push({ kind: "consumerLag", group });
  }
  return watches;
}

/** It uses references: in a first plan the whole string is unknown, and only they show what the alarm watches. */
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

/** The group's key, the topic's key and the kind, where the alarm has them. */
function wordsOf({ group, topic, kind }: Watch): string[] {
  const kindWord = kind.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return [group?.key, topic?.key, kindWord].filter((word) => word !== undefined);
}

function thresholdOf({ group, kind }: Watch, settings: AlarmSettings): Threshold {
  const own: Partial<AlarmSettings> | undefined = group?.settings.alarms;
  return own?.[kind] ?? settings[kind] ?? DEFAULTS[kind];
}

function renderAlarm(
  watch: Watch,
  instance: InstanceDeclaration,
  settings: AlarmSettings,
  blueprint: Blueprint,
): Values {
  const { metric, statistic, level, minutes } = METRICS[watch.kind];
  const instanceId = instanceIdIn(blueprint, instance);
  const threshold = String(thresholdOf(watch, settings));
  const words = blueprint.text(["rocketmq", blueprint.name, labelOf(instance), ...wordsOf(watch)].join(" "));
  const body: Arguments<typeof ALARM> = {
    provider: providerOf(instance),
    // Workspaces and copies of a manifest have the same stack name, so only the id is sure to tell them apart.
    name: `${words} (${instanceId})`,
    project: METRIC_NAMESPACE,
    metric,
    metric_dimensions: dimensionsOf(watch, instanceId, blueprint),
    period: SHORTEST_PERIOD_SECONDS,
    contact_groups: [blueprint.text(settings.contactGroup, instance)],
    silence_time: settings.silenceTime,
    webhook: settings.webhook && blueprint.text(settings.webhook, instance, true),
    [`escalations_${level}`]: { statistics: statistic, comparison_operator: ">=", threshold, times: minutes },
  };
  // A deployed alarm keeps its name, by which people may route its notifications.
  return settings.updateNames ? body : { ...body, lifecycle: { ignore_changes: ["name"] } };
}

/** The section's alarms. A group's alarms are in the group's stack. */
export function alarmsOf(section: Section, blueprint: Blueprint): DerivedResource[] {
  const { instance } = section;
  const settings = instance.settings.alarms;
  if (!settings) return [];
  return watchesOf(section, blueprint)
    .filter((watch) => thresholdOf(watch, settings) !== false)
    .map((watch) => ({
      type: ALARM,
      logicalId: logicalIdOf([...instance.key, ...wordsOf(watch)]),
      owner: watch.group ?? instance,
      render: () => renderAlarm(watch, instance, settings, blueprint),
    }));
}
