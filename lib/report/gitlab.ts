import type { Review } from "../model/finding";
import { asJson, repositoryPath, type FormatOptions } from "./common";
import { fingerprinter } from "./fingerprint";

const SEVERITY = { error: "critical", warning: "minor", note: "info" } as const;

/** GitLab's Code Quality report. */
export function formatGitlab({ report }: Review, options: FormatOptions): string {
  const fingerprintOf = fingerprinter();
  return asJson(
    report.findings.map((finding) => ({
      description: `${finding.message}. Help: ${finding.help}`,
      check_name: finding.rule,
      fingerprint: fingerprintOf(finding),
      severity: SEVERITY[finding.severity],
      location: { path: repositoryPath(finding, options), lines: { begin: finding.line } },
    })),
  );
}
