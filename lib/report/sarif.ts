import { version } from "../../package.json";
import type { Finding, Position, Review } from "../model/finding";
import type { Fix } from "../model/fix";
import {
  asJson,
  fullAddress,
  groupUnchecked,
  repositoryPath,
  statementsOf,
  TOOL,
  withHelp,
  type FormatOptions,
} from "./common";
import { fingerprinter } from "./fingerprint";

/** In SARIF's plain text, `[a](b)` is a link and `{0}` a placeholder. */
function message(text: string): { text: string } {
  return { text: text.replace(/\[([^\]]*)\](?=\()/g, "\\[$1\\]").replace(/\{(\d+)\}/g, "{{$1}}") };
}

function artifactOf(position: Pick<Position, "file">, options: FormatOptions): object {
  return { uri: repositoryPath(position, options).split("/").map(encodeURIComponent).join("/") };
}

function physicalLocationOf(position: Position, options: FormatOptions): object {
  return {
    artifactLocation: artifactOf(position, options),
    region: { startLine: position.line, startColumn: position.column },
  };
}

function fixOf({ description, edit, region }: Fix, options: FormatOptions): object {
  const replacements = [{ deletedRegion: region, insertedContent: { text: edit.text } }];
  return {
    description: message(description),
    artifactChanges: [{ artifactLocation: artifactOf(edit.source, options), replacements }],
  };
}

/** GitHub ignores SARIF's suppressions and would raise an alert, so a waived finding is a notification, not a result. */
export function formatSarif({ report, rules, fixes }: Review, options: FormatOptions): string {
  const indexes = new Map(rules.map(({ id }, index) => [id, index]));
  const fingerprintOf = fingerprinter();
  const fixesFor = (finding: Finding): object[] | undefined => {
    const fix = fixes().get(finding);
    return fix && [fixOf(fix, options)];
  };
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
    fixes: fixesFor(finding),
    partialFingerprints: { "rocketmqIac/v1": fingerprintOf(finding) },
    relatedLocations: finding.related && [{ physicalLocation: physicalLocationOf(finding.related, options) }],
  });
  const notes = [
    ...statementsOf(report),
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
    runs: [
      {
        tool: { driver },
        columnKind: "utf16CodeUnits",
        invocations: [invocation],
        results: report.findings.map(resultOf),
      },
    ],
  });
}
