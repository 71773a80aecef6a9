import type { Problem, Rule, Undecided } from "../model/rule";
import type { Change, Subject } from "../model/topology";
import { InputError } from "../support/input-error";
import { PublicModel } from "./public-model";

const SEVERITIES: readonly unknown[] = [undefined, "error", "warning", "note"];

function isText(value: unknown): value is string {
  return typeof value === "string" && value !== "";
}

/** Takes only the fields that the published types have, so a custom rule cannot pass for a loss or an approval. */
function outcomeOf(result: Partial<Problem & Undecided>, model: PublicModel): Problem | Undecided {
  const { reason, message, help, severity, at } = result;
  const subject = model.originalOf<Subject>(result.subject);
  if (!subject) throw new Error("each result needs a subject from the model, such as one of its topics");
  if (isText(reason)) return { subject, reason };
  if (!isText(message) || !isText(help)) throw new Error("each result needs a message with help, or a reason");
  if (!SEVERITIES.includes(severity)) throw new Error('a severity must be "error", "warning" or "note"');
  return { subject, message, help, severity, at, shownAt: model.originalOf(result.shownAt) };
}

/** Runs a team's own rule on a read-only copy of the model. If the rule crashes, the change could not be checked. */
export function runCustomRule(rule: Rule, change: Change): (Problem | Undecided)[] {
  const model = new PublicModel(change);
  try {
    return [...rule.check(model.change)].map((result) => outcomeOf(result, model));
  } catch (error) {
    throw new InputError(`rule ${rule.id}`, `it failed: ${(error as Error).message}`);
  }
}
