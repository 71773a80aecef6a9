import type { Stack } from "../model/resource";
import { INSTANCE, TOPIC } from "../model/resource-types";

/** The ids of the instances and the names of the topics that a stack manages and does not mark sensitive. */
function visibleNamesOf({ resources, secrets }: Stack): string[] {
  return resources
    .filter(({ type }) => type === INSTANCE || type === TOPIC)
    .flatMap(({ type, before, after }) =>
      [before, after].map((values) => values?.[type === TOPIC ? "topic_name" : "id"]),
    )
    .filter((name): name is string => typeof name === "string" && !secrets.has(name));
}

/** CDKTF marks all that one stack passes to another as sensitive. A name that its own stack shows is not a secret. */
export function unmarkSharedNames(stacks: readonly Stack[]): void {
  const marked = stacks.map(({ secrets }) => secrets).filter((secrets) => secrets.size > 0);
  if (stacks.length < 2 || marked.length === 0) return;
  const visible = new Set(stacks.flatMap(visibleNamesOf));
  for (const secrets of marked) {
    for (const name of secrets) if (visible.has(name)) (secrets as Set<string>).delete(name);
  }
}
