import type { TopicStatus } from "../model/live";
import type { Topic } from "../model/topology";
import { isKnownName } from "../model/unknown";
import { byName } from "../support/collections";
import { counted, duration, figure, joined, quote } from "../support/words";
import type { ResourceLoss } from "./losses";

type GroupBacklog = TopicStatus["backlogs"][number];

const SECONDS_IN_AN_HOUR = 3600;
const MOST_GROUPS_SHOWN = 3;

/** A topic that the service no longer has loses nothing. One whose name is not known may be any that it has. */
export function topicsLostWith({ subject }: ResourceLoss): Topic[] {
  if (subject.kind === "group") return [];
  if (subject.kind === "instance") return [...subject.topics.values()].filter(({ live }) => live).sort(byName);
  return subject.live || (subject.instance.live && !isKnownName(subject.name)) ? [subject] : [];
}

/** The groups that have not read all of the topic, the one furthest behind first. */
export function groupsBehind({ live }: Topic): GroupBacklog[] {
  return (live?.backlogs ?? []).filter(({ unread }) => unread > 0).sort((a, b) => b.unread - a.unread);
}

/** Why nobody can say that all of the topic has been read. Undefined when every reader gave a count. */
export function whyNotCounted({ live }: Topic): string | undefined {
  if (!live) return "its name is not known, and only a state or a plan shows it";
  return live.gap ?? (live.backlogs.length === 0 ? "no group reads it" : undefined);
}

/** `12 for group "a" and 3 for group "b"` */
export function describeBacklogs(backlogs: readonly GroupBacklog[]): string {
  const shown = backlogs
    .slice(0, MOST_GROUPS_SHOWN)
    .map(({ group, unread }) => `${figure(unread)} for group ${quote(group)}`);
  const others = backlogs.length - shown.length;
  return joined(others > 0 ? [...shown, `some for ${counted(others, "more group")}`] : shown);
}

/** The part of the retention time, from 0 to 1, that the oldest unread message has used up. */
export function shareOfRetentionUsed({ instance }: Topic, { oldestSeconds }: GroupBacklog): number | undefined {
  const hours = instance.live?.retentionHours;
  if (hours === undefined || oldestSeconds === undefined) return undefined;
  return Math.min(oldestSeconds / (hours * SECONDS_IN_AN_HOUR), 1);
}

/** `; the oldest expires in 2 h`, or "" when the service does not say. */
export function expiryOf(topic: Topic, backlogs: readonly GroupBacklog[]): string {
  const shares = backlogs.flatMap((backlog) => shareOfRetentionUsed(topic, backlog) ?? []);
  if (shares.length === 0) return "";
  const hoursLeft = (1 - Math.max(...shares)) * (topic.instance.live?.retentionHours ?? 0);
  const minutesLeft = Math.round(hoursLeft * 60);
  return minutesLeft === 0
    ? "; the oldest is expiring now"
    : `; the oldest expires in ${duration(minutesLeft * 60_000)}`;
}
