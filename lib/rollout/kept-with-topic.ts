import { resourcesOf, type Managed } from "../analysis/address-changes";
import { isDestroyed, type Resource } from "../model/resource";
import { ALARM } from "../model/resource-types";
import type { Change, Grant, Group, Instance, Topic } from "../model/topology";
import { nameOf } from "../model/unknown";
import { stringOrUnknown } from "../model/values";
import { append, namesOf, unique } from "../support/collections";
import type { Edit } from "./edit";

/** A group whose topics are not declared may be the reader. It is not kept if its own dead-letter topic is destroyed. */
function mayBeReader({ topics, resource, target }: Group): boolean {
  return topics === undefined && resource?.action === "delete" && !isDestroyed(target?.resource);
}

function watchedBy({ before }: Resource): string[] {
  const dimensions = nameOf(stringOrUnknown(before?.metric_dimensions) ?? "");
  return [...dimensions.matchAll(/"(groupId|topic)"\s*:\s*"([^"]*)"/g)].map(
    ([, key, name]) => `${key === "topic" ? "topic" : "group"} ${name}`,
  );
}

function isOnInstance(alarm: Resource, { id }: Instance): boolean {
  const dimensions = alarm.before?.metric_dimensions;
  return id === undefined || typeof dimensions !== "string" || dimensions.includes(JSON.stringify(id));
}

/** Finds what must stay with a topic that a step keeps, so that it can still be drained and is still watched. */
export class KeptWithTopic {
  /** The alarms and ACLs that the change deletes, by the kind and name of what they are about. */
  private readonly alarms = new Map<string, Resource[]>();
  private readonly grants = new Map<string, Grant[]>();
  /** The instances whose possible readers are kept already. */
  private readonly instancesDone = new Set<Instance>();

  constructor(private readonly change: Change) {
    for (const alarm of resourcesOf(change, ({ type, action }) => type === ALARM && action === "delete")) {
      for (const key of watchedBy(alarm)) append(this.alarms, key, alarm);
    }
    for (const grant of change.before.grants) {
      // An account is never kept, since a step would have to write out its password. Its ACLs go with it.
      const hasAccount = !isDestroyed(grant.instance.accounts.get(grant.username)?.resource);
      if (hasAccount && grant.resource?.action === "delete")
        append(this.grants, `${grant.resourceType === "Topic" ? "topic" : "group"} ${grant.name}`, grant);
    }
  }

  editsFor(topic: Topic): Edit[] {
    const readers = this.readersOf(topic);
    const deletedReaders = readers.filter(({ resource }) => resource.action === "delete");
    const related = unique([topic, ...deletedReaders].flatMap((member) => this.relatedTo(member)));
    return [
      ...readers.map((subject): Edit => ({ kind: "keep-reader", subject, topic })),
      ...related.map((resource): Edit => ({ kind: "keep-related", resource, topic })),
    ];
  }

  /** The readers that the wanted configuration takes away from the topic. */
  private readersOf({ instance, name }: Topic): Managed<Group>[] {
    const possible = this.instancesDone.has(instance) ? [] : [...instance.groups.values()].filter(mayBeReader);
    this.instancesDone.add(instance);
    const stillReading = new Set(namesOf(this.change.after.instance(instance.identity)?.topics.get(name)?.readers));
    return [...(instance.topics.get(name)?.readers ?? []), ...possible].filter(
      (group): group is Managed<Group> =>
        group.resource !== undefined &&
        group.resource.action !== "forget" &&
        group.target?.name !== name &&
        !stillReading.has(group.name),
    );
  }

  private relatedTo({ kind, name, instance }: Topic | Group): Resource[] {
    const alarms = (this.alarms.get(`${kind} ${name}`) ?? []).filter((alarm) => isOnInstance(alarm, instance));
    const grants = (this.grants.get(`${kind} ${name}`) ?? []).filter((grant) => grant.instance === instance);
    return [...alarms, ...grants.flatMap(({ resource }) => resource ?? [])];
  }
}
