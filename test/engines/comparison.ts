import type { Finding, Report, Unchecked } from "../../lib/validator";
import type { Mode } from "./modes";
import type { ServiceObject } from "./oracle/objects";
import { describeObligation, ORDER_RULES, type Obligation } from "./oracle/obligations";
import type { Truth } from "./oracle/truth";

/** From best to worst. A check has the worst outcome of its obligations and findings. */
export const OUTCOMES = [
  "safe, passed",
  "unsafe, refused",
  "refused, as the other engine is unsafe",
  "refused for lack of the state",
  "unsafe, listed as not checked for lack of the source",
  "false finding, as -target skips a planned step",
  "false finding",
  "false loss",
  "could not be checked",
  "missed loss",
  "missed",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Verdict {
  outcome: Outcome;
  /** The obligation or the finding that decided it. */
  detail: string;
}

const rank = ({ outcome }: Verdict) => OUTCOMES.indexOf(outcome);

export const isMismatch = (verdict: Verdict) => rank(verdict) >= OUTCOMES.indexOf("false finding");

/** Matches findings to obligations one by one, so that one fault cannot hide another in the same change. */
export function compare(truth: Truth, otherEngine: Truth | undefined, report: Report, mode: Mode): Verdict {
  const errors = report.findings.filter((finding) => finding.severity === "error");
  const isReported = (obligation: Obligation) => errors.some((error) => reports(error, obligation));

  function judgeBroken(broken: Obligation): Outcome {
    if (isReported(broken)) return "unsafe, refused";
    if (truth.obligations.some((other) => sharesCause(other, broken) && isReported(other))) return "unsafe, refused";
    const mayBeHidden = mode.lacks?.includes("source") && broken.rule === "dead-letter-unordered";
    const isListed = mayBeHidden && report.unchecked.some((entry) => reports(entry, broken));
    return isListed ? "unsafe, listed as not checked for lack of the source" : "missed";
  }

  function judgeError(error: Finding): Outcome {
    const isAbout = (obligation: Obligation) => reports(error, obligation);
    if (brokenIn(truth).some(isAbout)) return "unsafe, refused";
    if (mode.lacks?.includes("engine") && otherEngine && brokenIn(otherEngine).some(isAbout)) {
      return "refused, as the other engine is unsafe";
    }
    if (mode.lacks?.includes("state") && truth.obligations.some(isAbout) && asksForState(error, truth)) {
      return "refused for lack of the state";
    }
    return truth.skipsPlannedStep ? "false finding, as -target skips a planned step" : "false finding";
  }

  const verdicts: Verdict[] = [
    ...brokenIn(truth).map((broken) => ({ outcome: judgeBroken(broken), detail: describeObligation(broken) })),
    ...errors
      .filter((error) => ORDER_RULES.some((rule) => rule === error.rule))
      .map((error) => ({ outcome: judgeError(error), detail: describeError(error) })),
    ...lossMismatches(truth, errors),
  ];
  return verdicts.sort((one, other) => rank(other) - rank(one))[0] ?? { outcome: "safe, passed", detail: "" };
}

/** Each destroyed instance or topic needs an error, its own or its instance's, and nothing else may be called lost. */
function lossMismatches({ before, destroyed, skipsPlannedStep }: Truth, errors: Finding[]): Verdict[] {
  const lossErrors = errors.filter(({ rule }) => rule === "data-loss" || rule === "address-changed");
  // One finding speaks for a stack of which nothing is left.
  const reportsAll =
    destroyed.length === before.length && lossErrors.some(({ message }) => message.includes("destroyed whole"));
  const hasError = (object: ServiceObject) => reportsAll || lossErrors.some((error) => isAt(error, object));
  const instanceHasError = ({ instance }: ServiceObject) =>
    before.some((other) => other.kind === "instance" && other.instance === instance && hasError(other));
  const missed = destroyed.filter(
    (object) => object.kind !== "group" && !hasError(object) && !instanceHasError(object),
  );
  const invented = errors.filter((error) => error.rule === "data-loss" && !destroyed.some((each) => isAt(error, each)));
  const falseOutcome = skipsPlannedStep ? "false finding, as -target skips a planned step" : "false loss";
  return [
    ...missed.map(({ address }): Verdict => ({ outcome: "missed loss", detail: address })),
    ...invented.map((error): Verdict => ({ outcome: falseOutcome, detail: describeError(error) })),
  ];
}

const brokenIn = (truth: Truth) => truth.obligations.filter(({ met }) => !met);
const describeError = ({ rule, resource, message }: Finding) => `${rule}: ${resource}: ${message}`;

function isAt({ resource }: Finding | Unchecked, { address, formerAddress }: ServiceObject): boolean {
  return resource === address || resource === formerAddress;
}

function reports(entry: Finding | Unchecked, { rule, subject, other }: Obligation): boolean {
  // A target that is missing here but exists on another instance has a rule of its own.
  const entryRule = entry.rule === "dead-letter-other-instance" ? "dead-letter-topic-missing" : entry.rule;
  return entryRule === rule && (isAt(entry, subject) || isAt(entry, other));
}

/** One cause gives one finding: a topic whose name clashes or changes address gets no finding about its order. */
function sharesCause(clash: Obligation, broken: Obligation): boolean {
  const isClash = clash.rule === "address-changed" || (clash.rule === "duplicate-resource" && !clash.met);
  return isClash && [clash.subject, clash.other].includes(broken.subject);
}

/** A plan does not show `create_before_destroy` on an object that is only deleted, and the finding has to say so. */
function asksForState(error: Finding, { destroyed }: Truth): boolean {
  return destroyed.some(({ actions }) => actions.join() === "delete") && error.help.includes("terraform state pull");
}
