import { canBeMoved, type AddressChange } from "../analysis/address-changes";
import { blockOf, keyOf, localAddress, moduleOf, moduleSteps, movedBlockLines, withoutKey } from "../model/address";
import type { TextEdit } from "../model/fix";
import { groupBy, only, unique } from "../support/collections";
import { callNameOf, type ModuleTree } from "../terraform/config/module-tree";
import { addBlockAfter, isOwnModule } from "../terraform/edit/hcl-edits";
import { Moves } from "../terraform/predict/moves";
import type { Proposal } from "./proposal";

/** With a `removed` or an `import` block in the way, adding a `moved` block is not enough. */
export function needsOnlyAMove(change: AddressChange): boolean {
  return canBeMoved(change) && change.subject.resource.action === "delete" && !change.successor.imported;
}

/** Whether the object keeps its module and its key, and its old block is gone. */
function changesOnlyItsBlock({ subject: { address }, successor }: AddressChange, root: ModuleTree): boolean {
  return (
    moduleOf(address) === moduleOf(successor.address) &&
    keyOf(address) === keyOf(successor.address) &&
    root.resourceAt(address) === undefined
  );
}

/** The old blocks that only got a new name: all their objects, and no others, go to one block that is not deployed. */
function renamedBlocks(changes: readonly AddressChange[], root: ModuleTree): Set<string> {
  const resources = changes[0]?.successor.stack.resources ?? [];
  const deployed = new Set(resources.filter(({ before }) => before).map(({ address }) => blockOf(address)));
  const byOldBlock = groupBy(changes, ({ subject }) => blockOf(subject.address));
  const byNewBlock = groupBy(changes, ({ successor }) => blockOf(successor.address));
  const renamed = new Set<string>();
  for (const [newBlock, arriving] of byNewBlock) {
    const oldBlock = only(unique(arriving.map(({ subject }) => blockOf(subject.address))));
    if (oldBlock === undefined || deployed.has(newBlock)) continue;
    const takesAll = byOldBlock.get(oldBlock)?.length === arriving.length;
    if (takesAll && arriving.every((change) => changesOnlyItsBlock(change, root))) renamed.add(oldBlock);
  }
  return renamed;
}

/** One `moved` block inside the module, which serves every key and every caller. */
function moveOfBlock({ subject, successor }: AddressChange, root: ModuleTree): TextEdit | undefined {
  const tree = root.moduleAt(successor.address);
  if (!tree || !isOwnModule(tree)) return undefined;
  const lines = movedBlockLines(blockOf(localAddress(subject.address)), blockOf(localAddress(successor.address)));
  return addBlockAfter(root.resourceAt(successor.address)?.syntax, lines.join("\n"));
}

/** The root module can name any one object, even in a downloaded module. */
function moveOfObject({ subject, successor }: AddressChange, root: ModuleTree): TextEdit | undefined {
  const [outermost] = moduleSteps(successor.address);
  const neighbour = outermost ? root.module.calls.get(callNameOf(outermost)) : root.resourceAt(successor.address);
  return addBlockAfter(neighbour?.syntax, movedBlockLines(subject.address, successor.address).join("\n"));
}

/** The `moved` blocks for the address changes of one root module in HCL. */
export function movedBlockFixes(changes: readonly AddressChange[], root: ModuleTree): Proposal[] {
  if (changes.length === 0) return [];
  const renamed = renamedBlocks(changes, root);
  const existing = new Moves(root);
  return changes.flatMap((change) => {
    const { subject, successor } = change;
    // Terraform refuses two moves to one address, and a move that starts at an address that is still declared.
    if (existing.mentions(successor.address)) return [];
    const movesBlock = renamed.has(blockOf(subject.address)) && !existing.mentions(withoutKey(successor.address));
    const edit = (movesBlock ? moveOfBlock(change, root) : undefined) ?? moveOfObject(change, root);
    return edit ? [{ subject, description: "Add a moved block", edit }] : [];
  });
}
