// While a dead-letter topic is replaced under its own name, its groups send their dead letters to a temporary topic.
import { TEMPORARY_TOPIC_REMARK } from "../analysis/losses";
import type { Subject, Topic } from "../model/topology";
import { isMasked } from "../model/unknown";
import { LONGEST_NAME } from "../rules/support/name-faults";
import { groupBy } from "../support/collections";

export function isTemporary({ resource }: Subject): boolean {
  return resource?.before?.remark === TEMPORARY_TOPIC_REMARK;
}

/** A name for the temporary topic of a topic. The number tells several apart, and starts at 1. */
export function temporaryNameFor({ name }: Topic, number: number): string {
  const plainName = isMasked(name) ? "" : name.replace(/[^\w-]/g, "");
  const start = plainName.slice(0, LONGEST_NAME - "-temp-999-reader".length) || "topic";
  return number === 1 ? `${start}-temp` : `${start}-temp-${number}`;
}

/** For each temporary topic, the topics that it may have been made for. A long name is cut, so there can be several. */
export function originalsOfTemporary(topics: readonly Topic[]): Map<Topic, Topic[]> {
  const temporary = topics.filter(isTemporary);
  if (temporary.length === 0) return new Map();
  const byFirstName = groupBy(topics, (topic) => `${topic.instance.identity} ${temporaryNameFor(topic, 1)}`);
  const originalsOf = ({ instance, name }: Topic): Topic[] =>
    byFirstName.get(`${instance.identity} ${name.replace(/-\d+$/, "")}`) ?? [];
  return new Map(temporary.map((topic) => [topic, originalsOf(topic)]));
}
