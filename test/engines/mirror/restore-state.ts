import type { Json } from "../scenario/module-writer";
import { PROVIDER, restoreResource, restoreText, restoreValues } from "./restore-values";

/** A raw state of the mirror as the provider would have left it, with the engine's dependencies and flags. */
export function restoreState(mirrored: Json): Json {
  const state = restoreText(mirrored);
  const resources = state.resources.map((resource: Json) =>
    restoreResource(resource, (kind) => ({
      provider: `provider["${PROVIDER}"]`,
      instances: resource.instances.map(({ attributes: { id, input, triggers_replace }, ...object }: Json) => ({
        ...object,
        attributes: restoreValues(kind, { id, input: input.value, triggers_replace: triggers_replace.value }),
      })),
    })),
  );
  return { ...state, resources };
}
