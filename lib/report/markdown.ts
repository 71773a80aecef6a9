import { indexBy, unique } from "../support/collections";
import { differencesOf, type Difference } from "../model/difference";
import { hasErrors, type Finding, type Review, type Step, type WaivedFinding } from "../model/finding";
import type { Subject } from "../model/topology";
import { counted, describe, figure } from "../support/words";
import {
  fullAddress,
  groupUnchecked,
  placeOf,
  printable,
  checkedCountsOf,
  statementsOf,
  findingCountsOf,
  TOOL,
  worstFirst,
  type UncheckedGroup,
} from "./common";
import { diagramOf, findingKey, membersOf, neighboursOf, subjectKey } from "./diagram";
import { formatMermaid } from "./mermaid";

/** Bytes for each part. Together they fit a GitHub comment (65,536 characters), and so a job summary (1 MiB). */
const MOST_BYTES = { errors: 19_000, steps: 8000, changes: 8000, others: 8000, diagram: 10_000, rest: 3000 };
const MOST_NODES = 40;

/** Escapes with HTML entities, since a backslash stops neither an @mention nor a bare link. */
function text(words: string): string {
  return printable(words)
    .replace(
      /[\\`*[\]<>&|~$#!]|\b_|_\b|^[-+=]|(?<=\w):(?=\/\/)|(?<=www)\./g,
      (character) => `&#${character.charCodeAt(0)};`,
    )
    .replaceAll("@", "@&#8203;");
}

/** Sentences, and then the lines after the first that ends in a colon as code, such as a `moved` block. */
function prose(words: string, indent: string): string {
  const lines = words.split("\n");
  const lastSentence = lines.findIndex((line) => line.endsWith(":"));
  if (lastSentence < 0) return lines.map(text).join("<br>");
  const sentences = lines.slice(0, lastSentence + 1).map(text);
  return `${sentences.join("<br>")}\n${codeBlock(lines.slice(lastSentence + 1), indent)}`;
}

function codeBlock(lines: readonly string[], indent: string): string {
  const backtickRuns = lines.join("").match(/`+/g) ?? [];
  const fence = "`".repeat(Math.max(2, ...backtickRuns.map((run) => run.length)) + 1);
  return [fence, ...lines.map(printable), fence].map((line) => indent + line).join("\n");
}

/** As many items as fit, then a count of the rest. */
function asManyAsFit<T>(
  items: readonly T[],
  room: number,
  write: (item: T, index: number) => string,
  bullet = "- ",
): string {
  const lines: string[] = [];
  let used = 0;
  for (const [index, item] of items.entries()) {
    const line = write(item, index);
    used += Buffer.byteLength(line) + 1;
    if (used > room) return [...lines, `${bullet}… and ${figure(items.length - index)} more`].join("\n");
    lines.push(line);
  }
  return lines.join("\n");
}

function findingItem(finding: Finding): string {
  const head = `- **${finding.severity}: ${text(finding.rule)}** on ${text(fullAddress(finding))}, at ${text(placeOf(finding))}`;
  return `${head}<br>${text(finding.message)}<br>Help: ${prose(finding.help, "  ")}`;
}

function stepItem({ title, edits, commands, loses }: Step, index: number): string {
  const notes = [...edits.map((edit) => prose(edit, "     ")), ...loses.map((loss) => `**Loses data:** ${text(loss)}`)];
  const parts = [
    `${index + 1}. **${text(title)}**`,
    asManyAsFit(notes, MOST_BYTES.steps / 4, (note) => `   - ${note}`, "   - "),
    commands.length > 0 && codeBlock(commands, "   "),
  ];
  return parts.filter(Boolean).join("\n");
}

function differenceRow({ action, subject, details }: Difference): string {
  const cells = [action, describe(subject), subject.stack?.name ?? "", subject.address, details.join("; ")];
  return `| ${cells.map(text).join(" | ")} |`;
}

/** All of a small topology; of a large one, what is at fault or changes, with its neighbours. */
function diagramSection({ change, report }: Review, differences: readonly Difference[]): string {
  const members = membersOf(change);
  const byKey = indexBy(members, subjectKey);
  const keys = [
    ...report.findings
      .filter(({ severity }) => severity === "error")
      .map(({ stack, resource }) => findingKey(stack, resource)),
    ...differences.map(({ subject }) => subjectKey(subject)),
  ];
  const focus = keys.flatMap((key) => byKey.get(key) ?? []).slice(0, MOST_NODES);
  // A deleted member's neighbours are those from before the change.
  const drawn = (member: Subject): (typeof members)[number] | [] => byKey.get(subjectKey(member)) ?? [];
  const near =
    members.length <= MOST_NODES
      ? members
      : focus.flatMap((member) => [member, ...neighboursOf(member).slice(0, MOST_NODES).flatMap(drawn)]);
  const shown = new Set(unique(near).slice(0, MOST_NODES));
  const inOrder = members.filter((member) => shown.has(member));
  const source = formatMermaid(diagramOf(change, report.findings, inOrder));
  if (shown.size === 0 || Buffer.byteLength(source) > MOST_BYTES.diagram) return "";
  const part =
    shown.size < members.length
      ? `${figure(shown.size)} of ${counted(members.length, "part")}; \`${TOOL} graph\` draws them all.\n\n`
      : "";
  return `${part}\`\`\`mermaid\n${source}\`\`\``;
}

function section(title: string, body: string): string {
  return body && `### ${title}\n\n${body}`;
}

function foldedSection(title: string, body: string): string {
  return body && `<details><summary>${title}</summary>\n\n${body}\n\n</details>`;
}

function changesTable(differences: readonly Difference[]): string {
  const rows = asManyAsFit(differences, MOST_BYTES.changes, differenceRow, "| ");
  return rows && `| Action | What | Stack | Address | Detail |\n| --- | --- | --- | --- | --- |\n${rows}`;
}

function waivedItem(finding: WaivedFinding): string {
  return `- **${text(finding.rule)}** on ${text(fullAddress(finding))}: ${text(finding.reason)}`;
}

function uncheckedItem({ rules, resources, reason }: UncheckedGroup): string {
  return `- **${text(rules)}** on ${text(resources)}: ${text(reason)}`;
}

/** A review comment. */
export function formatMarkdown(review: Review): string {
  const { report, change } = review;
  const findings = worstFirst(report.findings);
  const errors = findings.filter(({ severity }) => severity === "error");
  const others = findings.filter(({ severity }) => severity !== "error");
  const differences = change.stacks.some(({ evidence }) => evidence !== "none") ? differencesOf(change) : [];
  const parts = [
    `## ${TOOL}: ${hasErrors(report) ? "refused" : "passed"}`,
    `Checked ${checkedCountsOf(report)}: ${findingCountsOf(report)}.`,
    asManyAsFit(statementsOf(report), MOST_BYTES.rest, (statement) => `- ${text(statement)}`),
    section("What is refused", asManyAsFit(errors, MOST_BYTES.errors, findingItem)),
    section("The safe steps", asManyAsFit(review.steps(), MOST_BYTES.steps, stepItem)),
    section("What changes", changesTable(differences)),
    section("Topology", diagramSection(review, differences)),
    foldedSection("Warnings and notes", asManyAsFit(others, MOST_BYTES.others, findingItem)),
    foldedSection("Waived", asManyAsFit(report.waived, MOST_BYTES.rest, waivedItem)),
    foldedSection("Not checked", asManyAsFit(groupUnchecked(report.unchecked), MOST_BYTES.rest, uncheckedItem)),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
