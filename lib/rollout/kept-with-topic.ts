import { resourcesOf, type Managed } from "../analysis/address-changes";
import { isDestroyed, type Resource } from "../model/resource";
import { ALARM } from "../model/resource-types";
import type { Change, Group, Instance, Topic } from "../model/topology";
import { nameOf } from "../model/unknown";
import { stringOrUnknown } from "../model/values";
import { append, cached } from "../support/collections";
import type { Edit } from "./edit";

/** A group whose topics are not declared may be the reader. One that is in the way of a deletion cannot wait. */
function mayBeReader({ topics, resource, target }: Group): boolean {
  return topics === undefined && resource?.action === "delete" && !isDestroyed(target?.resource);
}

/** The alarms that the change deletes, by each group and topic in their dimensions. */
function deletedAlarms(change: Change): Map<string, Resource[]> {
  const alarms = new Map<string, Resource[]>();
  for (const alarm of resourcesOf(change, ({ type, action }) => type === ALARM && action === "delete")) {
    const dimensions = nameOf(stringOrUnknown(alarm.before?.metric_dimensions) ?? "");
    for (const [, key, name] of dimensions.matchAll(/"(groupId|topic)"\s*:\s*"([^"]*)"/g))
      append(alarms, `${key} ${name}`, alarm);
  }
  return alarms;
}

function isOnInstance(alarm: Resource, { id }: Instance): boolean {
  const dimensions = alarm.before?.metric_dimensions;
  return id === undefined || typeof dimensions !== "string" || dimensions.includes(JSON.stringify(id));
}

/** Finds what must stay with a topic that a step keeps, so that it can still be drained and is still watched. */
export class KeptWithTopic {
  private readonly alarms: Map<string, Resource[]>;
  private readonly possibleReaders = new Map<Instance, Group[]>();
  private readonly kept = new Set<Resource>();

  constructor(private readonly change: Change) {
    this.alarms = deletedAlarms(change);
  }

  editsFor(topic: Topic): Edit[] {
    const readers = this.readersOf(topic);
    const deletedReaders = readers.filter(({ resource }) => resource.action === "delete");
    const related = [...this.alarmsOf(topic, deletedReaders), ...this.grantsOf(topic, deletedReaders)];
    const edits: Edit[] = readers.map((subject) => ({ kind: "keep-reader", subject, topic }));
    for (const resource of related) {
      if (!this.kept.has(resource)) edits.push({ kind: "keep-related", resource, topic });
      this.kept.add(resource);
    }
    return edits;
  }

  /** The readers that the wanted configuration takes away from the topic. */
  private readersOf({ instance, name }: Topic): Managed<Group>[] {
    const possible = cached(this.possibleReaders, instance, () => [...instance.groups.values()].filter(mayBeReader));
    const stillReading = this.change.after.instance(instance.identity)?.topics.get(name)?.readers ?? [];
    return [...(instance.topics.get(name)?.readers ?? []), ...possible].filter(
      (group): group is Managed<Group> =>
        group.resource !== undefined &&
        group.resource.action !== "forget" &&
        group.target?.name !== name &&
        !stillReading.some((reader) => reader.name === group.name),
    );
  }

  private alarmsOf(topic: Topic, readers: readonly Group[]): Resource[] {
    const watched = [`topic ${topic.name}`, ...readers.map(({ name }) => `groupId ${name}`)];
    return watched.flatMap((key) => this.alarms.get(key) ?? []).filter((alarm) => isOnInstance(alarm, topic.instance));
  }

  /** An account is never kept, since a step would have to write out its password. Its ACLs go with it. */
  private grantsOf({ instance, name }: Topic, readers: readonly Group[]): Resource[] {
    return instance.grants.flatMap((grant) => {
      const isNeeded =
        grant.resourceType === "Topic" ? grant.name === name : readers.some((reader) => reader.name === grant.name);
      const hasAccount = !isDestroyed(instance.accounts.get(grant.username)?.resource);
      return isNeeded && hasAccount && grant.resource?.action === "delete" ? [grant.resource] : [];
    });
  }
}
