import { DATA } from "../model/resource-types";
import type { TerraformDocument } from "../render/document";
import { escapeText } from "../render/template";

export const APPLY_BLOCKER_NAME = "rocketmq_iac_unchecked";

/** A resource that fails every plan but a destroy, for a stack whose change could not be checked. */
export function applyBlockerOf(reason: string): TerraformDocument {
  const advice =
    "Synthesize again with this stack included and its state readable, or set ROCKETMQ_IAC_BASELINE to a state file, or to none.";
  const precondition = {
    // Always false. Terraform refuses a condition that refers to nothing.
    condition: '${terraform.workspace == ""}',
    error_message: escapeText(`rocketmq-iac blocks this stack: ${reason}. ${advice}`),
  };
  return { resource: { [DATA]: { [APPLY_BLOCKER_NAME]: { lifecycle: { precondition } } } } };
}
