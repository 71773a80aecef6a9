import { version } from "../../package.json";
import type { Finding, Position, Review } from "../model/finding";
import { asJson, fullAddress, groupUnchecked, repositoryPath, TOOL, withHelp, type FormatOptions } from "./common";
import { fingerprinter } from "./fingerprint";

/** In SARIF's plain text, `[a](b)` is a link and `{0}` a placeholder. */
function message(text: string): { text: string } {
  return { text: text.replace(/\[([^\]]*)\](?=\()/g, "\\[$1\\]").replace(/\{(\d+)\}/g, "{{$1}}") };
}

function artifactOf(position: Position, options: FormatOptions): object {
  return { uri: repositoryPath(position, options).split("/").map(encodeURIComponent).join("/") };
}

function physicalLocationOf(position: Position, options: FormatOptions): object {
  return {
    artifactLocation: artifactOf(position, options),
    region: { startLine: position.line, startColumn: position.column },
  };
}

/** GitHub ignores SARIF's suppressions and would raise an alert, so a waived finding is a notification, not a result. */
export function formatSarif({ report, rules }: Review, options: FormatOptions): string {
  const indexes = new Map(rules.map(({ id }, index) => [id, index]));
  const fingerprintOf = fingerprinter();
  const resultOf = (finding: Finding): object => ({
    ruleId: finding.rule,
    ruleIndex: indexes.get(finding.rule),
    level: finding.severity,
    message: message(withHelp(finding)),
    locations: [
      {
        physicalLocation: physicalLocationOf(finding, options),
        logicalLocations: [{ fullyQualifiedName: finding.resource, kind: "resource" }],
      },
    ],
    partialFingerprints: { "rocketmqIac/v1": fingerprintOf(finding) },
    relatedLocations: finding.related && [{ physicalLocation: physicalLocationOf(finding.related, options) }],
  });
  const notes = [
    ...report.notices,
    ...report.waived.map((finding) => `Waived [${finding.rule}] ${fullAddress(finding)}: ${finding.reason}`),
    ...groupUnchecked(report.unchecked).map(
      (group) => `Not checked [${group.rules}] ${group.resources}: ${group.reason}`,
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
    runs: [{ tool: { driver }, invocations: [invocation], results: report.findings.map(resultOf) }],
  });
}
