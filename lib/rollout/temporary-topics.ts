// While a dead-letter topic is replaced under its own name, its groups send their dead letters to a temporary topic.
import { TEMPORARY_TOPIC_REMARK } from "../analysis/losses";
import type { Subject, Topic } from "../model/topology";
import { isMasked } from "../model/unknown";
import { LONGEST_NAME } from "../rules/support/name-faults";

export function isTemporary({ resource }: Subject): boolean {
  return resource?.before?.remark === TEMPORARY_TOPIC_REMARK;
}

/** A name for the temporary topic of a topic. The number tells several apart, and starts at 1. */
export function temporaryNameFor({ name }: Topic, number: number): string {
  const plainName = isMasked(name) ? "" : name.replace(/[^\w-]/g, "");
  const start = plainName.slice(0, LONGEST_NAME - "-temp-999-reader".length) || "topic";
  return number === 1 ? `${start}-temp` : `${start}-temp-${number}`;
}

/** The topic that a temporary topic was made for, if its name shows that and it is still there. */
export function originalOf({ name, instance }: Topic): Topic | undefined {
  return instance.topics.get(name.replace(/-temp(-\d+)?$/, ""));
}
