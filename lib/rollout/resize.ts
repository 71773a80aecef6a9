import { resourcesOf } from "../analysis/address-changes";
import { INSTANCE } from "../model/resource-types";
import type { Resource } from "../model/resource";
import type { Change } from "../model/topology";
import { stringOf, valueAt } from "../model/values";
import { describe } from "../support/words";

const SPEC_PATH = ["product_info", "msg_process_spec"];

function isResized({ type, action, replacedBy = [] }: Resource): boolean {
  const isOnlySpec = replacedBy.length > 0 && replacedBy.every((path) => path.at(-1) === SPEC_PATH.at(-1));
  return type === INSTANCE && action === "replace" && isOnlySpec;
}

/** Terraform resizes an instance by replacing it. The console does it in place, so this is the route for each. */
export function resizeAdvice(change: Change): string[] {
  return resourcesOf(change, isResized).map((resource) => {
    const instance = change.before.subjectOf(resource);
    const spec = stringOf(valueAt(resource.after, SPEC_PATH));
    const to = spec === undefined || resource.stack.secrets.has(spec) ? "the new one" : spec;
    return [
      `Terraform would replace ${instance ? describe(instance) : resource.address} to resize it. This route loses nothing:`,
      `  1. In the console, change the instance's specification to ${to}, and wait until it is running.`,
      "  2. Run `rocketmq-iac deploy`, which sees the new size. Or record it with `terraform apply -refresh-only`,",
      "     and then apply as usual.",
    ].join("\n");
  });
}
