import { isCompared, type Pair } from "../inputs/pairing";
import { keyOfFinding, type Finding, type Report } from "../model/finding";
import { InputError } from "../support/input-error";
import { counted } from "../support/words";
import { judge, type Judgement } from "./judge";

/** The stack as it stands in its baseline, under the name that it has now. */
function asInBaseline({ after, before, isOtherStack }: Pair): Pair[] {
  const baseline = isOtherStack ? after : before;
  if (!baseline) return [];
  return [{ after: { ...baseline, name: after.name }, before: baseline.kind === "state" ? undefined : baseline }];
}

/** The report without the warnings and notes that the baselines give too. An error is never hidden. */
export function withOnlyNewWarnings({ pairs, settings, report }: Judgement): Report {
  if (pairs.length > 0 && !pairs.some(isCompared))
    throw new InputError("--only-new", "there is no baseline to tell what is new; add --against");
  const { failOnWarnings, ...config } = settings.config;
  const former = judge(pairs.flatMap(asInBaseline), { ...settings, config }).report.findings;
  // A finding with no stack is about the configuration, of which only the present version is read.
  const old = new Set(
    former.filter(({ severity, stack }) => severity !== "error" && stack !== undefined).map(keyOfFinding),
  );
  const isOld = (finding: Finding): boolean =>
    (finding.severity !== "error" || failOnWarnings === true) && old.has(keyOfFinding(finding));
  const findings = report.findings.filter((finding) => !isOld(finding));
  const hidden = report.findings.length - findings.length;
  if (hidden === 0) return report;
  const notice = `--only-new hides ${counted(hidden, "finding")} that the baseline already had.`;
  return { ...report, findings, notices: [...report.notices, notice] };
}
