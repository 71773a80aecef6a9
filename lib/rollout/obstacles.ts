import type { Judgement } from "../check/judge";
import { keyOfFinding, type Finding } from "../model/finding";
import { addressChanged } from "../rules/address-changed";
import { dataLoss } from "../rules/data-loss";
import { deadLetterTopicMissing } from "../rules/dead-letter-topic-missing";
import { deadLetterUnordered } from "../rules/dead-letter-unordered";
import { deletionOrder } from "../rules/deletion-order";
import { duplicateResource } from "../rules/duplicate-resource";
import { waiverUnused } from "../rules/waiver-unused";
import { stuckGroupsOf } from "./find-edits";

/** Whether the finding is of a kind that taking the change in steps can get past. */
function isAboutOrder({ rule }: Finding): boolean {
  return [deletionOrder, addressChanged, deadLetterUnordered, duplicateResource].some(({ id }) => id === rule);
}

/** The groups of a stack that is not changed count, but its own findings are for those who deploy it. */
export function ownFindings({ report, pairs }: Judgement): Finding[] {
  const others = pairs.filter(({ after, isOtherStack }) => isOtherStack || after.kind === "state");
  const names = new Set<string | undefined>(others.map(({ after }) => after.name));
  return report.findings.filter(({ stack }) => !names.has(stack));
}

/** Losses are left out, since each stops only its own step. So are approvals that an earlier step has used. */
export function blockingErrors(judgement: Judgement): Finding[] {
  return ownFindings(judgement).filter(
    ({ severity, rule }) => severity === "error" && rule !== dataLoss.id && rule !== waiverUnused.id,
  );
}

/** The blocking errors that the service shows and the files do not. */
export function errorsFromService(offline: Judgement, live: Judgement): Finding[] {
  const known = new Set(offline.report.findings.map(keyOfFinding));
  return blockingErrors(live).filter((error) => !known.has(keyOfFinding(error)));
}

/** The errors that would make a step fail. The other rules apply only to the wanted configuration. */
export function stepErrors(judgement: Judgement): Finding[] {
  const refusedByService = new Set(judgement.settings.rules.filter(({ fixed }) => fixed).map(({ id }) => id));
  refusedByService.add(deadLetterTopicMissing.id);
  return blockingErrors(judgement).filter((finding) => isAboutOrder(finding) || refusedByService.has(finding.rule));
}

/** The errors of a whole change that no order of steps gets past. */
export function obstaclesOf(judgement: Judgement): Finding[] {
  const errors = blockingErrors(judgement);
  const others = errors.filter((finding) => !isAboutOrder(finding));
  return others.length === 0 && stuckGroupsOf(judgement.change).length > 0 ? errors : others;
}
