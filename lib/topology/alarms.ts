import { groupBy, lazy, unique } from "../support/collections";
import { METRIC_NAMESPACE } from "../service/metrics";
import type { Resource, Stack } from "../model/resource";
import { isGroup, isInstance, isTopic, type Alarm, type Instance } from "../model/topology";
import { isKnownName, isUnknown, nameOf } from "../model/unknown";
import { isRecord, isZero, stringOrUnknown, recordsOf, stringOf, valueAt, type Values } from "../model/values";
import type { TopologyBuilder } from "./builder";
import type { MutableInstance } from "./mutable";

type Watch = Omit<Alarm, "metric"> & { readonly instances: readonly MutableInstance[] };

function metricsOf(values: Values): string[] {
  const listed = recordsOf(valueAt(values, ["composite_expression", "expression_list"])).map(
    (each) => each.metric_name,
  );
  const raw = stringOf(valueAt(values, ["composite_expression", "expression_raw"]))?.match(/(?<=\$)\w+/g) ?? [];
  return unique([values.metric, ...listed, ...raw]).flatMap((metric) =>
    isUnknown(metric) ? nameOf(metric) : (stringOf(metric) ?? []),
  );
}

/** One object for each thing watched. Undefined when they cannot be read. */
function dimensionsOf(values: Values): Values[] | undefined {
  const text = stringOrUnknown(values.metric_dimensions);
  if (text === undefined) {
    if (isUnknown(values.dimensions)) return undefined;
    return [isRecord(values.dimensions) && !isZero(values.dimensions) ? values.dimensions : {}];
  }
  try {
    const entries = recordsOf([JSON.parse(nameOf(text))].flat());
    return entries.length > 0 ? entries : [{}];
  } catch {
    return undefined;
  }
}

/** Notes on each instance what the alarms watch, whoever wrote them. */
export class Alarms {
  /** An id that is not known yet is found by its template, which is the last line of its identity. */
  private readonly byId = lazy(() =>
    groupBy(this.builder.instances, ({ identity }) => identity.slice(identity.lastIndexOf("\n") + 1)),
  );

  constructor(private readonly builder: TopologyBuilder) {}

  add(resource: Resource, values: Values): void {
    if (values.enabled === false || (values.project !== METRIC_NAMESPACE && !isUnknown(values.project))) return;
    const watches = dimensionsOf(values)?.map((entry) => this.watchOf(entry, resource.stack)) ?? [
      this.watchByReferences(resource),
    ];
    for (const metric of metricsOf(values)) {
      for (const { instances, group, topic, isUncertain } of watches) {
        for (const instance of instances)
          instance.alarms.push({ metric, group, topic, isUncertain: isUncertain || !isKnownName(metric) });
      }
    }
  }

  private watchOf({ instanceId, groupId, topic }: Values, stack: Stack): Watch {
    const { builder } = this;
    const id = stringOrUnknown(instanceId);
    const candidates = id === undefined ? builder.instances : this.byId().get(nameOf(id));
    const own = id && candidates?.find((instance) => instance.stack === stack);
    const instances = own ? [own] : candidates;
    const watch = { group: builder.name(groupId), topic: builder.name(topic) };
    if (!instances)
      return { ...watch, instances: id && isKnownName(nameOf(id)) ? [] : builder.instances, isUncertain: true };
    const isUnresolved = (
      name: string | undefined,
      members: (instance: Instance) => ReadonlyMap<string, unknown>,
    ): boolean =>
      name !== undefined && !isKnownName(name) && !instances.some((instance) => members(instance).has(name));
    const isUncertain =
      isUnresolved(watch.group, ({ groups }) => groups) || isUnresolved(watch.topic, ({ topics }) => topics);
    return isUncertain ? { instances, isUncertain } : { instances, ...watch };
  }

  /** In a first plan the dimensions are one unknown string, but its references show what it names. */
  private watchByReferences(resource: Resource): Watch {
    const references = resource.stack.references.resourcesAt(resource, ["metric_dimensions"]);
    const subjects = references.map((reference) => this.builder.subjectOf(reference.resource));
    const groups = unique(subjects.filter(isGroup));
    const instance = subjects.find(isInstance);
    const [group] = groups;
    if (group && groups.length === 1) {
      return { instances: this.instancesFor(group.instance), group: group.name, topic: subjects.find(isTopic)?.name };
    }
    return { instances: this.instancesFor(instance), isUncertain: true };
  }

  /** That instance, or every one when none is known. */
  private instancesFor(known: Instance | undefined): MutableInstance[] {
    const instance = known && this.builder.instance(known.identity);
    return instance ? [instance] : this.builder.instances;
  }
}
