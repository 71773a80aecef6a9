import { groupBy } from "../support/collections";
import { COLOURS, type Diagram, type DiagramNode } from "./diagram";

const BRACKETS = { producer: ["([", "])"], topic: ["[(", ")]"], group: ["[", "]"] } as const;
const ARROWS = { flow: "-->", "dead-letter": "-.->", republish: "==>" } as const;

/** Anything that Mermaid, Markdown or HTML could read as syntax is written as an entity. */
function label(lines: readonly string[]): string {
  const escape = (line: string): string =>
    line.replace(/[^\p{L}\p{N} .-]|(?<=^\d+)\.|^-/gu, (character) => `#${character.codePointAt(0)};`);
  return `"${lines.map(escape).join("<br>")}"`;
}

function nodeOf({ id, shape, lines }: DiagramNode): string {
  return `    ${id}${BRACKETS[shape][0]}${label(lines)}${BRACKETS[shape][1]}`;
}

export function formatMermaid({ clusters, edges }: Diagram): string {
  const marked = groupBy(
    clusters.flatMap(({ nodes }) => nodes),
    ({ mark }) => mark,
  );
  const lines = [
    "flowchart LR",
    ...clusters.flatMap(({ id, lines: title, nodes }) => [
      `  subgraph ${id}[${label(title)}]`,
      ...nodes.map(nodeOf),
      "  end",
    ]),
    ...edges.map(
      ({ from, to, kind, label: text }) => `  ${from} ${ARROWS[kind]}${text ? `|${label([text])}|` : ""} ${to}`,
    ),
    ...[...marked].flatMap(([mark, nodes]) => {
      if (!mark) return [];
      const { fill, stroke } = COLOURS[mark];
      return [
        `  classDef ${mark} fill:${fill},stroke:${stroke},color:#000`,
        `  class ${nodes.map(({ id }) => id).join(",")} ${mark}`,
      ];
    }),
  ];
  return `${lines.join("\n")}\n`;
}
