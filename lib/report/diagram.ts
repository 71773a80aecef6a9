import { byName, compare, groupBy } from "../model/collections";
import type { Finding } from "../model/finding";
import type { Group, Instance, Producer, Subject, Topic, Topology } from "../model/topology";
import { known } from "../model/unknown";
import { counted } from "../model/words";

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

export function membersOf({ producers, topics, groups }: Instance): Drawn[] {
  return [...producers.toSorted(byName), ...[...topics.values()].sort(byName), ...[...groups.values()].sort(byName)];
}

export function neighboursOf(member: Drawn): Drawn[] {
  if (member.kind === "topic") return [...member.producers, ...member.readers, ...member.targetOf];
  return [...(member.topics ?? []), ...(member.kind === "group" && member.target ? [member.target] : [])];
}

export function findingKey(stack: string | undefined, address: string): string {
  return `${stack}\n${address}`;
}

function detailOf(member: Drawn): string | undefined {
  if (member.kind === "producer") return member.client;
  if (member.kind === "group") return member.target || !member.resource ? undefined : "discards";
  if (!member.exists) return member.instance.resource ? "not declared" : undefined;
  return member.messageType === "NORMAL" ? undefined : known(member.messageType);
}

function arrowsOf(member: Drawn): [Drawn, Drawn, DiagramEdge["kind"], string?][] {
  if (member.kind === "topic") return [];
  if (member.kind === "producer") return member.topics.map((topic) => [member, topic, "flow"]);
  const retries = known(member.maxRetryTimes);
  const label = retries === undefined ? "dead letters" : `after ${counted(retries, "retry", "retries")}`;
  return [
    ...(member.topics ?? []).map((topic): [Drawn, Drawn, "flow"] => [topic, member, "flow"]),
    ...(member.target ? [[member, member.target, "dead-letter", label] as [Drawn, Drawn, "dead-letter", string]] : []),
    ...member.republishesTo.map((topic): [Drawn, Drawn, "republish", string] => [
      member,
      topic,
      "republish",
      "republishes",
    ]),
  ];
}

/** Errors and warnings are marked, with their rules. */
export function diagramOf(
  topology: Topology,
  findings: readonly Finding[],
  isShown: (member: Drawn) => boolean = () => true,
): Diagram {
  const faults = groupBy(
    findings.filter(({ severity }) => severity !== "note"),
    ({ stack, resource }) => findingKey(stack, resource),
  );
  const faultsOf = ({ stack, address }: Subject): Finding[] => faults.get(findingKey(stack?.name, address)) ?? [];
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
  const clusters = topology.instances
    .toSorted((a, b) => byName(a, b) || compare(a.stack?.name ?? "", b.stack?.name ?? ""))
    .map((instance, index) => ({
      id: `i${index + 1}`,
      lines: [instance.name, ...rulesOf(instance)],
      nodes: membersOf(instance).filter(isShown).map(nodeOf),
    }))
    .filter(({ nodes }) => nodes.length > 0);
  const edges = [...ids.keys()].flatMap(arrowsOf).flatMap(([source, sink, kind, label]) => {
    const [from, to] = [ids.get(source), ids.get(sink)];
    return from && to ? [{ from, to, kind, label }] : [];
  });
  return { clusters, edges };
}

export const COLOURS = {
  error: { fill: "#ffe3e3", stroke: "#c92a2a" },
  warning: { fill: "#fff3bf", stroke: "#e67700" },
  dead: { fill: "#e9ecef", stroke: "#495057" },
} as const;
