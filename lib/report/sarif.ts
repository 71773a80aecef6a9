import { version } from "../../package.json";
import type { Finding, Review, WaivedFinding } from "../model/finding";
import { asJson, groupUnchecked, repositoryPath, TOOL, withHelp, type FormatOptions } from "./common";
import { fingerprinter } from "./fingerprint";

/** In SARIF's plain text, `[a](b)` is a link and `{0}` a placeholder. */
function message(text: string): { text: string } {
  return { text: text.replace(/\[([^\]]*)\](?=\()/g, "\\[$1\\]").replace(/\{(\d+)\}/g, "{{$1}}") };
}

export function formatSarif({ report, rules }: Review, options: FormatOptions): string {
  const indexes = new Map(rules.map(({ id }, index) => [id, index]));
  const fingerprintOf = fingerprinter();
  const resultOf = (finding: Finding | WaivedFinding): object => ({
    ruleId: finding.rule,
    ruleIndex: indexes.get(finding.rule),
    level: finding.severity,
    message: message(withHelp(finding)),
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: repositoryPath(finding, options).split("/").map(encodeURIComponent).join("/") },
          region: { startLine: finding.line, startColumn: finding.column },
        },
        logicalLocations: [{ fullyQualifiedName: finding.resource, kind: "resource" }],
      },
    ],
    partialFingerprints: { "rocketmqIac/v1": fingerprintOf(finding) },
    suppressions: "reason" in finding ? [{ kind: "external", justification: finding.reason }] : undefined,
  });
  const notes = [
    ...report.notices,
    ...groupUnchecked(report.unchecked).map(
      ({ rule, reason, resources }) => `Not checked [${rule}] ${resources}: ${reason}`,
    ),
  ];
  const driver = {
    name: TOOL,
    version,
    rules: rules.map(({ id, severity, summary, explanation = summary }) => ({
      id,
      shortDescription: { text: summary },
      help: { text: explanation, markdown: explanation },
      defaultConfiguration: { level: severity },
    })),
  };
  const invocation = {
    executionSuccessful: true,
    toolExecutionNotifications: notes.map((text) => ({ level: "note", message: message(text) })),
  };
  return asJson({
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [
      { tool: { driver }, invocations: [invocation], results: [...report.findings, ...report.waived].map(resultOf) },
    ],
  });
}
