import { DATA } from "../model/resource-types";
import type { TerraformDocument } from "../render/document";
import { escapeText } from "../render/template";

export const SEAL_NAME = "rocketmq_iac_unchecked";

/** A resource that fails every plan but a destroy, for a stack whose change could not be checked. */
export function sealOf(reason: string): TerraformDocument {
  const advice =
    "Synthesize again where its state can be read, or set ROCKETMQ_IAC_BASELINE to a state file, or to none.";
  const precondition = {
    // Always false. Terraform refuses a condition that refers to nothing.
    condition: '${terraform.workspace == ""}',
    error_message: escapeText(`rocketmq-iac did not compare this stack with what is deployed: ${reason}. ${advice}`),
  };
  return { resource: { [DATA]: { [SEAL_NAME]: { lifecycle: { precondition } } } } };
}
