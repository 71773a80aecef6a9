import type { Step } from "../model/finding";
import { isDestroyed, type Resource } from "../model/resource";
import type { Change } from "../model/topology";
import { joined, quote } from "../support/words";
import { lossesOf } from "../rules/data-loss";
import { movesFor, remediesFor, type Remedy } from "./remedies";
import { editOf, LAST_STEP, titleOf } from "./wording";

function shellQuote(word: string): string {
  return `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** `-target` takes in all that a group depends on, so it serves only where the groups no longer depend on the topic. */
function targetedApply(remedies: readonly Remedy[], { stacks }: Change): string[] {
  const targets = new Set<string>();
  for (const remedy of remedies) {
    if (remedy.kind !== "hold" || remedy.subject.resource.action !== "delete" || stacks.length > 1) return [];
    for (const { resource } of remedy.groups) {
      const isFree =
        resource.action === "delete" ||
        resource.stack.references.dependsOn(resource, remedy.subject.resource) === false;
      if (!isFree || !(resource.action === "update" || isDestroyed(resource))) return [];
      targets.add(`-target=${shellQuote(resource.address)}`);
    }
  }
  return targets.size > 0 ? [`terraform apply ${[...targets].sort().join(" ")}`] : [];
}

/** A plan's source cannot be rewritten here, so its steps are edits and commands, and are not checked in turn. */
export function stepsForPlan(change: Change): Step[] {
  const remedies = [...movesFor(change), ...remediesFor(change, true)];
  const commands = targetedApply(remedies, change);
  const held = new Set<Resource | undefined>(
    remedies.flatMap((remedy) => (remedy.kind === "hold" ? remedy.subject.resource : [])),
  );
  const targeted = new Set<Resource | undefined>(
    remedies.flatMap((remedy) => ("groups" in remedy ? remedy.groups.map(({ resource }) => resource) : [])),
  );
  const losses = lossesOf(change);
  const isLater = (resource: Resource | undefined): boolean =>
    commands.length > 0 ? !targeted.has(resource) : held.has(resource);
  const lost = (later: boolean): string[] =>
    losses.filter(({ subject }) => isLater(subject.resource) === later).map(({ message }) => message);
  const last = { title: LAST_STEP, edits: [], commands: ["terraform apply"] };
  if (remedies.length === 0) return [{ ...last, loses: lost(false) }];

  const first = {
    title: titleOf(remedies, change),
    edits: commands.length > 0 ? [] : remedies.map(editOf),
    commands,
    loses: lost(false),
  };
  const standIns = joined(remedies.flatMap((remedy) => (remedy.kind === "stand-in" ? quote(remedy.name) : [])));
  if (!standIns) return [first, { ...last, loses: lost(true) }];
  return [
    first,
    {
      title: "Replace, and send dead letters back",
      edits: [`Keep the temporary ${standIns}, named by no group.`],
      commands: [],
      loses: lost(true),
    },
    { ...last, loses: [`whatever dead letters are still unread in ${standIns}`] },
  ];
}
