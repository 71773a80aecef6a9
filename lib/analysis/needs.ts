import type { Stack } from "../model/resource";
import type { Need } from "../model/rule";

/** Whether the input shows enough of the stack for a rule with this need to find something there. */
export function meetsNeed(stack: Stack, need: Need | undefined): boolean {
  const { kind, resources } = stack;
  switch (need) {
    case undefined:
      return resources.length > 0;
    case "configuration":
      return kind !== "state" && resources.length > 0;
    case "change":
      return kind !== "state" && resources.some((resource) => resource.before);
    case "live":
      return stack.live !== undefined;
  }
}
