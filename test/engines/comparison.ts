import type { Finding, Report, Unchecked } from "../../lib/model/finding";
import type { Mode } from "./inputs";
import { ORDER_RULES, type Obligation } from "./oracle";

/** From best to worst. A check has the worst outcome of its obligations and findings. */
export const OUTCOMES = [
  "safe, passed",
  "unsafe, refused",
  "safe, refused for lack of evidence",
  "unsafe, refused with a false finding",
  "unsafe, listed as not checked",
  "safe, falsely refused",
  "unsafe, missed",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Verdict {
  outcome: Outcome;
  /** The obligation or the finding that decided it. */
  detail: string;
}

/** Matches findings to obligations one by one, so that one hazard cannot hide another in the same change. */
export function compare(obligations: Obligation[], report: Report, mode: Mode): Verdict {
  const errors = report.findings.filter((finding) => finding.severity === "error");
  const broken = obligations.filter(({ met }) => !met);

  const judgeHazard = (hazard: Obligation): Outcome => {
    if (errors.some((error) => reports(error, hazard))) return "unsafe, refused";
    const sameCause = obligations.filter((other) => sharesCause(other, hazard));
    if (sameCause.some((other) => errors.some((error) => reports(error, other)))) return "unsafe, refused";
    const mayBeHidden = mode.startsWith("plan") && hazard.rule === "dead-letter-unordered";
    const isListed = mayBeHidden && report.unchecked.some((entry) => reports(entry, hazard));
    return isListed ? "unsafe, listed as not checked" : "unsafe, missed";
  };
  const judgeError = (error: Finding): Outcome => {
    if (broken.some((hazard) => reports(error, hazard))) return "unsafe, refused";
    const lacksEvidence = mode === "plan" && obligations.some((each) => reports(error, each) && restsOnFlag(each));
    if (broken.length > 0) return lacksEvidence ? "unsafe, refused" : "unsafe, refused with a false finding";
    return lacksEvidence ? "safe, refused for lack of evidence" : "safe, falsely refused";
  };

  const verdicts: Verdict[] = [
    ...broken.map((hazard) => ({
      outcome: judgeHazard(hazard),
      detail: `${hazard.rule}: ${hazard.subject.address} and ${hazard.other.address}`,
    })),
    ...errors
      .filter((error) => ORDER_RULES.some((rule) => rule === error.rule))
      .map((error) => ({ outcome: judgeError(error), detail: `${error.rule}: ${error.resource}: ${error.message}` })),
  ];
  verdicts.sort((one, other) => OUTCOMES.indexOf(other.outcome) - OUTCOMES.indexOf(one.outcome));
  return verdicts[0] ?? { outcome: "safe, passed", detail: "" };
}

function reports({ rule, resource }: Finding | Unchecked, { subject, other, ...obligation }: Obligation): boolean {
  const addresses = [subject, other].flatMap(({ address, formerAddress }) => [address, formerAddress]);
  return rule === obligation.rule && addresses.includes(resource);
}

/** One cause gives one finding: a topic whose name clashes or changes address gets no finding about its order. */
function sharesCause(clash: Obligation, hazard: Obligation): boolean {
  const isClash = clash.rule === "address-changed" || (clash.rule === "duplicate-resource" && !clash.met);
  return isClash && [clash.subject, clash.other].includes(hazard.subject);
}

/** A plan does not show `create_before_destroy` on an object that is only deleted. */
function restsOnFlag({ rule, subject, other }: Obligation): boolean {
  const isPlainDelete = subject.actions.join() === "delete";
  const groupGoesLate = other.actions[0] === "update" || other.actions[0] === "create";
  return rule === "deletion-order" && isPlainDelete && subject.flagged && groupGoesLate;
}
