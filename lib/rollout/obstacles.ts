import type { Judgement } from "../check/judge";
import type { Finding } from "../model/finding";
import { addressChanged } from "../rules/address-changed";
import { dataLoss } from "../rules/data-loss";
import { deadLetterTopicMissing } from "../rules/dead-letter-topic-missing";
import { deadLetterUnordered } from "../rules/dead-letter-unordered";
import { deletionOrder } from "../rules/deletion-order";
import { duplicateResource } from "../rules/duplicate-resource";
import { waiverUnused } from "../rules/waiver-unused";
import { stuckGroupsOf } from "./edits";

/** Whether the finding is of a kind that taking the change in steps can get past. */
function isAboutOrder({ rule }: Finding): boolean {
  return [deletionOrder, addressChanged, deadLetterUnordered, duplicateResource].some(({ id }) => id === rule);
}

/** A loss waits for its approval, and an approval that an earlier step has used is no fault. */
export function blockingErrors({ report }: Judgement): Finding[] {
  return report.findings.filter(
    ({ severity, rule }) => severity === "error" && rule !== dataLoss.id && rule !== waiverUnused.id,
  );
}

/** The errors that would make a step fail. Advice is for the wanted configuration, since a step is unfinished by nature. */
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
