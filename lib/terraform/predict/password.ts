import { PASSWORD } from "../../model/resource";
import { isUnknown, unknown } from "../../model/unknown";
import { isTrue, type Configuration } from "../config/blocks";
import { referencesIn } from "../graph/dependencies";

/** How an evaluated password gives itself away, if it does. */
export function exposureOf(password: unknown, configuration: Configuration): unknown {
  if (password === undefined) return undefined;
  if (!isUnknown(password)) return PASSWORD.literal;
  const variables = referencesIn(password.template)
    .filter((reference) => reference.startsWith("var."))
    .map((reference) => configuration.variable.get(reference.slice("var.".length)))
    .filter((variable) => variable !== undefined);
  if (variables.some((variable) => variable.default)) return PASSWORD.literal;
  const isExposed = variables.length > 0 && !variables.some((variable) => isTrue(variable.sensitive));
  return isExposed ? PASSWORD.exposedVariable : unknown("${…}", password.stack);
}
