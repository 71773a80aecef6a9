import { printable } from "./common";
import { COLOURS, type Diagram, type DiagramNode } from "./diagram";

const SHAPES = { producer: "ellipse", topic: "cylinder", group: "box" } as const;
const STYLES = { flow: "solid", "dead-letter": "dashed", republish: "bold" } as const;

function label(lines: readonly string[]): string {
  return `label="${lines.map((line) => printable(line).replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;")).join("\\n")}"`;
}

function nodeOf({ id, shape, lines, mark }: DiagramNode): string {
  const colours = mark ? `, style=filled, fillcolor="${COLOURS[mark].fill}", color="${COLOURS[mark].stroke}"` : "";
  return `    ${id} [${label(lines)}, shape=${SHAPES[shape]}${colours}]`;
}

export function formatDot({ clusters, edges }: Diagram): string {
  const lines = [
    "digraph rocketmq {",
    '  graph [rankdir=LR, fontname="Helvetica"]',
    '  node [fontname="Helvetica"]',
    '  edge [fontname="Helvetica", fontsize=10]',
    ...clusters.flatMap(({ id, lines: title, nodes }) => [
      `  subgraph cluster_${id} {`,
      `    ${label(title)}`,
      ...nodes.map(nodeOf),
      "  }",
    ]),
    ...edges.map(
      ({ from, to, kind, label: text }) =>
        `  ${from} -> ${to} [style=${STYLES[kind]}${text ? `, ${label([text])}` : ""}]`,
    ),
    "}",
  ];
  return `${lines.join("\n")}\n`;
}
