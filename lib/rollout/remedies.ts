import { isDestroyed, type Resource } from "../model/resource";
import { isGroup, isInstance, isTopic, type Change, type Group, type Instance, type Topic } from "../model/topology";
import { isRacing } from "../rules/dead-letter-unordered";
import { reorderedGroups } from "../rules/delivery-order-changed";
import { keepsItsName } from "../rules/duplicate-resource";
import { deletionsOf, type Deletion } from "../analysis/hazards";
import { LONGEST_NAME } from "../rules/support/name-faults";
import { addressChangesOf, type Managed, type AddressChange } from "../analysis/address-changes";
import { groupsWithTargets } from "../analysis/targets";

/** One way in which a step differs from the wanted configuration. */
export type Remedy =
  | { readonly kind: "move"; readonly addressChange: AddressChange }
  | { readonly kind: "hold"; readonly subject: Managed<Instance | Topic>; readonly groups: readonly Managed<Group>[] }
  | { readonly kind: "detach"; readonly subject: Managed<Group> }
  | {
      readonly kind: "stand-in";
      readonly name: string;
      readonly subject: Topic;
      readonly groups: readonly Managed<Group>[];
    }
  | { readonly kind: "create-first" | "destroy-first"; readonly subject: Managed<Topic | Group> }
  | { readonly kind: "depend"; readonly subject: Managed<Group>; readonly on: Resource }
  | { readonly kind: "drop"; readonly subject: Managed<Group> };

export function movesFor(change: Change): Remedy[] {
  return addressChangesOf(change).map((addressChange) => ({ kind: "move", addressChange }));
}

/** A rename can be one create-first replacement, if every group in its way can be made to wait for it. */
function canCreateFirst({ topic, blockers }: Deletion, { after }: Change): boolean {
  const renamed = after.subjectOf(topic.resource);
  if (!renamed || renamed.name === topic.name || isDestroyed(topic.instance.resource)) return false;
  return blockers.every(
    ({ group, hazard }) => group.resource.after && hazard !== "other-stack" && hazard !== "still-named",
  );
}

class Remedies {
  readonly list: Remedy[] = [];
  private readonly held = new Set<Resource | undefined>();
  private readonly redirected = new Set<Group>();
  private readonly standInNames = new Set<string>();

  constructor(
    private readonly change: Change,
    mayCreateFirst: boolean,
  ) {
    for (const deletion of deletionsOf(change)) {
      if (deletion.blockers.length === 0) continue;
      if (mayCreateFirst && canCreateFirst(deletion, change)) this.createFirst(deletion);
      else this.hold(deletion);
    }
    const dropped = new Set(reorderedGroups(change) as Managed<Group>[]);
    for (const subject of dropped) this.list.push({ kind: "drop", subject });
    for (const group of groupsWithTargets(change.after)) {
      const subject = group as Managed<typeof group>;
      const on = group.target.resource;
      if (!on || !subject.resource || this.redirected.has(group) || dropped.has(subject) || !isRacing(group, change))
        continue;
      if (subject.resource.stack.references.dependsOn(subject.resource, on) === false)
        this.list.push({ kind: "depend", subject, on });
    }
    for (const subject of [...change.after.topics, ...change.after.groups]) {
      if (this.held.has(subject.resource) || !keepsItsName(subject, change)) continue;
      this.list.push({ kind: "destroy-first", subject: subject as Managed<Topic | Group> });
    }
  }

  private createFirst({ topic, blockers }: Deletion): void {
    this.list.push({ kind: "create-first", subject: topic });
    for (const { group, hazard } of blockers) {
      if (hazard === "no-dependency") this.list.push({ kind: "depend", subject: group, on: topic.resource });
    }
  }

  /** The topic outlives this step, in which its groups let go of it. */
  private hold({ topic, blockers }: Deletion): void {
    const { instance, resource } = topic;
    if (isDestroyed(instance.resource) && !this.held.has(instance.resource)) {
      this.held.add(instance.resource);
      this.list.push({ kind: "hold", subject: instance as Managed<Instance>, groups: [] });
    }
    // With its instance held, a topic that the new instance has at another address only has to move there.
    const newInstance = this.change.after.subjectOf(instance.resource);
    const namesake = !resource.after && isInstance(newInstance) ? newInstance.topics.get(topic.name) : undefined;
    this.held.add(resource);
    if (!namesake?.resource)
      this.list.push({ kind: "hold", subject: topic, groups: blockers.map(({ group }) => group) });
    for (const { group, hazard } of blockers)
      if (hazard === "forgotten") this.list.push({ kind: "detach", subject: group });

    // Those that are to name its replacement have nothing to name until then.
    const replacement = namesake ?? this.change.after.subjectOf(resource);
    const groups = (isTopic(replacement) ? replacement.targetOf : []) as Managed<Group>[];
    for (const group of groups) this.redirected.add(group);
    for (const stack of new Set(groups.map((group) => group.stack))) {
      this.list.push({
        kind: "stand-in",
        name: this.standInName(topic),
        subject: topic,
        groups: groups.filter((group) => group.stack === stack),
      });
    }
  }

  private standInName({ name, instance }: Topic): string {
    const stem = name.replace(/[^\w-]/g, "").slice(0, LONGEST_NAME - "-stand-in-999".length) || "topic";
    const later = this.change.after.instance(instance.identity);
    for (let count = 1; ; count++) {
      const candidate = `${stem}-stand-in${count === 1 ? "" : `-${count}`}`;
      if (this.standInNames.has(candidate) || instance.topics.has(candidate) || later?.topics.has(candidate)) continue;
      this.standInNames.add(candidate);
      return candidate;
    }
  }
}

/** What must differ from the wanted configuration for the next apply to be safe. */
export function remediesFor(change: Change, mayCreateFirst: boolean): Remedy[] {
  return new Remedies(change, mayCreateFirst).list;
}

/** Whether a group that is in a topic's way stays there for good, so that no order of steps helps. */
export function isStuck(change: Change): boolean {
  return deletionsOf(change).some(({ topic, blockers }) =>
    blockers.some(({ group, hazard }) => {
      const later = change.after.subjectOf(group.resource);
      const isOutOfReach =
        group.resource.isFromStateOnly && group.resource.action === "keep" && group.stack?.evidence !== "plan";
      const namesNothing =
        hazard === "still-named" &&
        !group.resource.isFromStateOnly &&
        isGroup(later) &&
        later.target?.resource !== topic.resource;
      return isOutOfReach || namesNothing;
    }),
  );
}
