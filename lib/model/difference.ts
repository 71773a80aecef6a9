import { compare } from "../support/collections";
import type { Action, Resource } from "./resource";
import { isGroup, isInstance, isTopic, type Change, type Subject } from "./topology";
import { known } from "./unknown";
import { quote } from "../support/words";

/** One line of what a change does to the topology. */
export interface Difference {
  readonly action: Exclude<Action, "keep"> | "import";
  readonly subject: Subject;
  /** Such as `dead letters: "a" → discarded`. */
  readonly details: readonly string[];
}

type Traits = Readonly<Record<string, string | number | undefined>>;

const WORST_FIRST: readonly Difference["action"][] = ["delete", "replace", "forget", "update", "import", "create"];

function traitsOf(subject: Subject | undefined): Traits | undefined {
  if (isInstance(subject)) return { spec: known(subject.spec), "retention hours": known(subject.retentionHours) };
  if (isTopic(subject)) return { type: known(subject.messageType) };
  if (!isGroup(subject)) return undefined;
  return {
    "dead letters": subject.target ? quote(subject.target.name) : "discarded",
    retries: known(subject.maxRetryTimes),
    order: known(subject.deliveryOrder),
  };
}

function detailsOf(old: Traits | undefined, now: Traits | undefined): string[] {
  return Object.entries(now ?? {})
    .filter(([trait, value]) => value !== undefined && value !== old?.[trait])
    .map(([trait, value]) => {
      const earlier = old?.[trait];
      return earlier === undefined ? `${trait}: ${value}` : `${trait}: ${earlier} → ${value}`;
    });
}

function differenceOf(resource: Resource, { before, after }: Change): Difference[] {
  const action = resource.imported && resource.action !== "replace" ? "import" : resource.action;
  if (action === "keep") return [];
  const old = before.subjectOf(resource);
  const now = after.subjectOf(resource);
  const subject = old ?? now;
  if (!subject || !traitsOf(subject)) return [];
  const renamed = now && now.name !== subject.name ? [`name: ${quote(subject.name)} → ${quote(now.name)}`] : [];
  return [{ action, subject, details: [...renamed, ...detailsOf(traitsOf(old), traitsOf(now))] }];
}

/** The instances, topics and groups that the change touches, the most destructive first. */
export function differencesOf(change: Change): Difference[] {
  const rank = ({ action }: Difference): number => WORST_FIRST.indexOf(action);
  return change.stacks
    .flatMap((stack) => stack.resources.flatMap((resource) => differenceOf(resource, change)))
    .sort((a, b) => rank(a) - rank(b) || compare(a.subject.address, b.subject.address));
}
