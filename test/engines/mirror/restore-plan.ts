import type { Kind } from "../scenario/layout";
import type { Json } from "../scenario/module-writer";
import { nest, pathOf } from "./arguments";
import { OMITTED } from "./mirror-module";
import { PROVIDER, restoreResource, restoreText, restoreValues } from "./restore-values";

/** A plan of the mirror in the provider's shapes, with the engine's actions, dependencies, references and unknowns. */
export function restorePlan(mirrored: Json): Json {
  const { relevant_attributes, resource_drift, ...plan } = restoreText(mirrored);
  restoreValuesModule(plan.planned_values.root_module);
  restoreValuesModule(plan.prior_state.values.root_module);
  restoreConfiguration(plan.configuration.root_module);
  plan.configuration.provider_config = {
    ...plan.configuration.provider_config,
    alicloud: { name: "alicloud", full_name: PROVIDER },
  };
  plan.resource_changes = plan.resource_changes?.map((resource: Json) =>
    restoreResource(resource, (kind) => ({ provider_name: PROVIDER, change: restoreChange(kind, resource.change) })),
  );
  return plan;
}

function restoreValuesModule(module: Json) {
  module.child_modules?.forEach(restoreValuesModule);
  module.resources = module.resources?.map((resource: Json) =>
    restoreResource(resource, (kind) => ({
      provider_name: PROVIDER,
      values: restoreValues(kind, resource.values),
      sensitive_values: {},
    })),
  );
}

function restoreChange(kind: Kind, change: Json): Json {
  const { before, after, after_unknown: unknown } = change;
  const replacingKeys = () =>
    Object.keys(before.triggers_replace).filter((key) => before.triggers_replace[key] !== after.triggers_replace[key]);
  return {
    ...change,
    before: restoreValues(kind, before),
    after: restoreValues(kind, after),
    after_unknown: nest({ ...unknown?.triggers_replace, ...unknown?.input, id: unknown?.id }),
    before_sensitive: before ? {} : false,
    after_sensitive: after ? {} : false,
    replace_paths: change.replace_paths && replacingKeys().map(pathOf),
  };
}

function restoreConfiguration(module: Json) {
  for (const call of Object.values<Json>(module.module_calls ?? {})) restoreConfiguration(call.module);
  module.resources = module.resources?.map((resource: Json) =>
    restoreResource(resource, () => ({
      provider_config_key: "alicloud",
      expressions: nest({ ...split(resource.expressions.triggers_replace), ...split(resource.expressions.input) }),
    })),
  );
}

/** The engine lists the references of a whole object. Each goes to the arguments whose source holds it. */
function split({ constant_value: sources, references = [] }: Json): Json {
  const written = Object.entries(sources).filter(([, source]) => source !== OMITTED);
  return Object.fromEntries(
    written.map(([key, source]) => {
      const own = [...new Set<string>(references)].filter((reference) => mentions(String(source), reference));
      return [key, { constant_value: source, references: own.length > 0 ? own : undefined }];
    }),
  );
}

function mentions(source: string, reference: string): boolean {
  return source
    .split(reference)
    .slice(1)
    .some((rest) => !/^\w/.test(rest));
}
