import { byName, compare, groupBy } from "../support/collections";
import type { Finding } from "../model/finding";
import { hasUnknownPolicy } from "../model/live";
import { isGroup, isTopic, type Change, type Group, type Producer, type Subject, type Topic } from "../model/topology";
import { known } from "../model/unknown";
import { counted, figure } from "../support/words";

type Drawn = Producer | Topic | Group;

export interface DiagramNode {
  readonly id: string;
  readonly shape: "producer" | "topic" | "group";
  readonly lines: readonly string[];
  readonly mark: "error" | "warning" | "dead" | undefined;
}

export interface DiagramEdge {
  readonly from: string;
  readonly to: string;
  readonly kind: "flow" | "dead-letter" | "republish";
  readonly label?: string;
}

/** A topology as boxes and arrows, for either syntax. */
export interface Diagram {
  readonly clusters: readonly {
    readonly id: string;
    readonly lines: readonly string[];
    readonly nodes: readonly DiagramNode[];
  }[];
  readonly edges: readonly DiagramEdge[];
}

const isDeleted = ({ resource }: Subject): boolean => resource?.action === "delete";

/** What there is after the change, and the topics and groups that it deletes. */
export function membersOf(change: Change): Drawn[] {
  const staying = change.after.instances.flatMap(({ producers, topics, groups }) =>
    [producers, topics.values(), groups.values()].flatMap((members) => [...members].sort(byName)),
  );
  const deleted = change.stacks
    .flatMap(({ resources }) => resources.filter(({ action }) => action === "delete"))
    .map((resource) => change.before.subjectOf(resource));
  return [...staying, ...deleted.filter(isTopic).sort(byName), ...deleted.filter(isGroup).sort(byName)];
}

export function neighboursOf(member: Drawn): Drawn[] {
  if (member.kind === "topic") return [...member.producers, ...member.readers, ...member.targetOf];
  return [...(member.topics ?? []), ...(member.kind === "group" && member.target ? [member.target] : [])];
}

export function findingKey(stack: string | undefined, address: string): string {
  return `${stack}\n${address}`;
}

export function subjectKey({ stack, address }: Subject): string {
  return findingKey(stack?.name, address);
}

function detailOf(member: Drawn): string | undefined {
  if (isDeleted(member)) return "being deleted";
  if (member.kind === "producer") return member.client;
  if (member.kind === "group" && hasUnknownPolicy(member)) return "policy not read";
  if (member.kind === "group") return member.target || !member.resource ? undefined : "discards";
  if (!member.exists) return member.instance.resource ? "not declared" : undefined;
  return member.messageType === "NORMAL" ? undefined : known(member.messageType);
}

/** Undefined unless the service was asked, and gave a count. */
function backlogLabel({ live }: Topic, reader: Group): string | undefined {
  const backlog = live?.backlogs.find(({ group }) => group === reader.name);
  return backlog && `${figure(backlog.unread)} unread`;
}

/** An edge between two members, before they have ids. */
interface Arrow extends Pick<DiagramEdge, "kind" | "label"> {
  readonly from: Drawn;
  readonly to: Drawn;
}

function arrowsIntoDeleted(topic: Topic, { after }: Change): Arrow[] {
  return topic.targetOf.map((group) => {
    const now = after.subjectOf(group.resource);
    return { from: isGroup(now) ? now : group, to: topic, kind: "dead-letter", label: "until now" };
  });
}

function arrowsOfGroup(group: Group): Arrow[] {
  const arrows: Arrow[] = [];
  for (const topic of group.topics ?? []) {
    arrows.push({ from: topic, to: group, kind: "flow", label: backlogLabel(topic, group) });
  }
  if (group.target) {
    const retries = known(group.maxRetryTimes);
    const label = retries === undefined ? "dead letters" : `after ${counted(retries, "retry", "retries")}`;
    arrows.push({ from: group, to: group.target, kind: "dead-letter", label });
  }
  for (const to of group.republishesTo) arrows.push({ from: group, to, kind: "republish", label: "republishes" });
  return arrows;
}

function arrowsOf(member: Drawn, change: Change): Arrow[] {
  if (member.kind === "producer") return member.topics.map((to) => ({ from: member, to, kind: "flow" }));
  if (member.kind === "topic") return isDeleted(member) ? arrowsIntoDeleted(member, change) : [];
  return isDeleted(member) ? [] : arrowsOfGroup(member);
}

/** Errors and warnings are marked, with their rules. */
export function diagramOf(
  change: Change,
  findings: readonly Finding[],
  shown: readonly Drawn[] = membersOf(change),
): Diagram {
  const faults = groupBy(
    findings.filter(({ severity }) => severity !== "note"),
    ({ stack, resource }) => findingKey(stack, resource),
  );
  const faultsOf = (subject: Subject): Finding[] => faults.get(subjectKey(subject)) ?? [];
  const rulesOf = (subject: Subject): string[] => [
    ...new Set(faultsOf(subject).map(({ severity, rule }) => `${severity}: ${rule}`)),
  ];
  const ids = new Map<Drawn, string>();
  const nodeOf = (member: Drawn): DiagramNode => {
    const id = `n${ids.size + 1}`;
    ids.set(member, id);
    const severity = faultsOf(member)[0]?.severity as "error" | "warning" | undefined;
    const mark = severity ?? (member.kind === "topic" && member.targetOf.length > 0 ? "dead" : undefined);
    return { id, shape: member.kind, mark, lines: [member.name, detailOf(member) ?? [], rulesOf(member)].flat() };
  };
  const instanceOf = ({ instance }: Drawn): Subject => change.after.instance(instance.identity) ?? instance;
  const clusters = [...groupBy(shown, instanceOf)]
    .sort(([a], [b]) => byName(a, b) || compare(a.stack?.name ?? "", b.stack?.name ?? ""))
    .map(([instance, members], index) => ({
      id: `i${index + 1}`,
      lines: [instance.name, ...rulesOf(instance)],
      nodes: members.map(nodeOf),
    }));
  const arrows = [...ids.keys()].flatMap((member) => arrowsOf(member, change));
  const edges = arrows.flatMap((arrow) => {
    const from = ids.get(arrow.from);
    const to = ids.get(arrow.to);
    return from && to ? [{ ...arrow, from, to }] : [];
  });
  return { clusters, edges };
}

export const COLOURS = {
  error: { fill: "#ffe3e3", stroke: "#c92a2a" },
  warning: { fill: "#fff3bf", stroke: "#e67700" },
  dead: { fill: "#e9ecef", stroke: "#495057" },
} as const;
