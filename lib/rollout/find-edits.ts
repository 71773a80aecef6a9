import { addressChangesOf, type Managed } from "../analysis/address-changes";
import { blockedDeletionsOf, deletionsOf, isRacing, takesOwnName, type Deletion } from "../analysis/obligations";
import { groupsWithTargets } from "../analysis/targets";
import { keyOf, moduleOf } from "../model/address";
import { isDestroyed, type Resource } from "../model/resource";
import { isGroup, isInstance, isTopic } from "../model/topology";
import type { Change, Group, Instance, Subject, Topic } from "../model/topology";
import { groupBy } from "../support/collections";
import type { Edit } from "./edit";
import { KeptWithTopic } from "./kept-with-topic";
import { isTemporary, temporaryNameFor } from "./temporary-topics";
import { readerNameOf } from "../render/dead-letter-queue";

function stackAndModuleOf({ stack, address }: Subject): string {
  return `${stack?.name} ${moduleOf(address)}`;
}

/** A rename can be one create-first replacement, if every group in its way can be made to wait for it. */
function canCreateFirst({ topic, blockers }: Deletion, { after }: Change): boolean {
  const renamed = after.subjectOf(topic.resource);
  if (!renamed || renamed.name === topic.name || isDestroyed(topic.instance.resource)) return false;
  return blockers.every(
    ({ group, reason }) => group.resource.after && reason !== "other-stack" && reason !== "still-named",
  );
}

class EditFinder {
  readonly edits: Edit[] = [];
  private readonly kept = new Set<Resource | undefined>();
  /** The groups that get a temporary topic. */
  private readonly redirected = new Set<Group>();
  /** The names that this step's temporary topics take, each after the identity of its instance. */
  private readonly temporaryNames = new Set<string>();
  private readonly keptWithTopic: KeptWithTopic;

  constructor(private readonly change: Change) {
    this.keptWithTopic = new KeptWithTopic(change);
  }

  orderDeletions(mayCreateFirst: boolean): void {
    const blocked = blockedDeletionsOf(this.change);
    // Temporary topics come last: one that an interrupted step left may be in use again by then.
    for (const deletion of blocked.sort((a, b) => Number(isTemporary(a.topic)) - Number(isTemporary(b.topic)))) {
      if (this.temporaryNames.has(`${deletion.topic.instance.identity} ${deletion.topic.name}`)) continue;
      if (mayCreateFirst && canCreateFirst(deletion, this.change)) this.createFirst(deletion);
      else this.keep(deletion);
    }
  }

  orderCreations(): void {
    const { change } = this;
    for (const group of groupsWithTargets(change.after)) {
      const { resource, target } = group;
      if (!resource || !target.resource || this.redirected.has(group) || !isRacing(group, change)) continue;
      if (resource.stack.references.dependsOn(resource, target.resource) === false)
        this.edits.push({ kind: "add-dependency", subject: group as Managed<typeof group>, on: target.resource });
    }
    for (const subject of [...change.after.topics, ...change.after.groups]) {
      if (!this.kept.has(subject.resource) && takesOwnName(subject, change))
        this.edits.push({ kind: "destroy-first", subject: subject as Managed<Topic | Group> });
    }
  }

  private createFirst({ topic, blockers }: Deletion): void {
    this.edits.push({ kind: "create-first", subject: topic });
    for (const { group, reason } of blockers) {
      if (reason === "no-dependency") this.edits.push({ kind: "add-dependency", subject: group, on: topic.resource });
    }
  }

  /** The topic stays during this step, in which its groups stop naming it. */
  private keep({ topic, blockers }: Deletion): void {
    const { instance, resource } = topic;
    const { after } = this.change;
    if (isDestroyed(instance.resource) && !this.kept.has(instance.resource)) {
      this.kept.add(instance.resource);
      this.edits.push({ kind: "keep", subject: instance as Managed<Instance>, groups: [] });
    }
    // With its instance kept, a topic that the new instance has at another address only has to move there.
    const newInstance = after.subjectOf(instance.resource);
    const sameName = !resource.after && isInstance(newInstance) ? newInstance.topics.get(topic.name) : undefined;
    this.kept.add(resource);
    if (!sameName?.resource) {
      this.edits.push({ kind: "keep", subject: topic, groups: blockers.map(({ group }) => group) });
      this.edits.push(...this.keptWithTopic.editsFor(topic));
    }
    for (const { group, reason } of blockers) {
      if (reason === "forgotten") this.edits.push({ kind: "detach", subject: group });
    }
    const replacement = sameName ?? after.subjectOf(resource);
    if (isTopic(replacement)) this.redirect(topic, replacement.targetOf as Managed<Group>[]);
  }

  /** The groups that are to name the topic's replacement need another topic until it exists. */
  private redirect(subject: Topic, allGroups: readonly Managed<Group>[]): void {
    for (const group of allGroups) this.redirected.add(group);
    // A group can refer only to a topic in its own stack and module.
    for (const [place, groups] of groupBy(allGroups, stackAndModuleOf)) {
      const name = this.temporaryName(subject, place);
      this.edits.push({ kind: "temporary-topic", subject, name, readerName: readerNameOf(name), groups });
    }
  }

  private temporaryName(topic: Topic, place: string): string {
    const { instance } = topic;
    const wanted = this.change.after.instance(instance.identity);
    for (let count = 1; ; count++) {
      const candidate = temporaryNameFor(topic, count);
      const deployed = instance.topics.get(candidate);
      const isFree = deployed
        ? isTemporary(deployed) && stackAndModuleOf(deployed) === place
        : !instance.groups.has(readerNameOf(candidate));
      const isWanted = wanted?.topics.get(candidate)?.resource ?? wanted?.groups.get(readerNameOf(candidate));
      if (!isFree || isWanted || this.temporaryNames.has(`${instance.identity} ${candidate}`)) continue;
      this.temporaryNames.add(`${instance.identity} ${candidate}`);
      return candidate;
    }
  }
}

export function movesFor(change: Change): Edit[] {
  return addressChangesOf(change).map((addressChange) => ({ kind: "move", addressChange }));
}

/** What must differ from the wanted configuration for the next apply to be safe. */
export function editsFor(change: Change, mayCreateFirst: boolean): Edit[] {
  const finder = new EditFinder(change);
  finder.orderDeletions(mayCreateFirst);
  finder.orderCreations();
  return finder.edits;
}

/** The groups that no step can make stop naming a topic that is to be deleted. */
export function stuckGroupsOf(change: Change): Group[] {
  return deletionsOf(change).flatMap(({ topic, blockers }) =>
    blockers.flatMap(({ group, reason }) => {
      const { isFromStateOnly, action, stack } = group.resource;
      const wanted = change.after.subjectOf(group.resource);
      const isOutOfReach = isFromStateOnly && action === "keep" && stack.kind !== "plan";
      const namesDeletedTopic =
        reason === "still-named" && !isFromStateOnly && isGroup(wanted) && wanted.target?.resource !== topic.resource;
      // A step could detach it only in a block of its own, which the wanted configuration would delete and not forget.
      const isForgottenInside = reason === "forgotten" && Boolean(keyOf(group.address) || moduleOf(group.address));
      return isOutOfReach || namesDeletedTopic || isForgottenInside ? [group] : [];
    }),
  );
}
