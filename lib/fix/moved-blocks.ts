import { canBeMoved, type AddressChange } from "../analysis/address-changes";
import type { TextEdit } from "../model/fix";
import { blockOf, keyOf, moduleOf, moduleSteps } from "../model/address";
import { groupBy } from "../support/collections";
import { callNameOf, type ModuleTree } from "../terraform/config/module-tree";
import { addBlockAfter, isOwnModule, movedBlock } from "../terraform/edit/hcl-edits";
import type { Proposal } from "./proposal";

/** With a `removed` or an `import` block in the way, adding a `moved` block is not enough. */
export function needsOnlyAMove(change: AddressChange): boolean {
  return canBeMoved(change) && change.subject.resource.action === "delete" && !change.successor.imported;
}

function localBlockOf(address: string): string {
  return blockOf(address.slice(moduleOf(address).length));
}

/** Whether every object of one block that is gone now has the same key in one new block of the same module. */
function isRenameOfBlock(changes: readonly AddressChange[], root: ModuleTree): boolean {
  const newBlocks = new Set(changes.map(({ successor }) => blockOf(successor.address)));
  const staysInPlace = ({ subject: { address }, successor }: AddressChange): boolean =>
    moduleOf(address) === moduleOf(successor.address) &&
    keyOf(address) === keyOf(successor.address) &&
    root.resourceAt(address) === undefined;
  return newBlocks.size === 1 && changes.every(staysInPlace);
}

/** One `moved` block inside the module, which serves every key and every caller. */
function moveOfBlock({ subject, successor }: AddressChange, root: ModuleTree): TextEdit | undefined {
  const tree = root.moduleAt(successor.address);
  if (!tree || !isOwnModule(tree)) return undefined;
  const block = movedBlock(localBlockOf(subject.address), localBlockOf(successor.address));
  return addBlockAfter(root.resourceAt(successor.address)?.syntax, block);
}

/** The root module can name any one object, even in a module from elsewhere. */
function moveOfObject({ subject, successor }: AddressChange, root: ModuleTree): TextEdit | undefined {
  const [outermost] = moduleSteps(successor.address);
  const neighbour = outermost ? root.module.calls.get(callNameOf(outermost)) : root.resourceAt(successor.address);
  return addBlockAfter(neighbour?.syntax, movedBlock(subject.address, successor.address));
}

/** The `moved` blocks for the address changes of one root module in HCL. */
export function movedBlockFixes(changes: readonly AddressChange[], root: ModuleTree): Proposal[] {
  const arrivals = groupBy(changes, ({ successor }) => blockOf(successor.address));
  return [...groupBy(changes, ({ subject }) => blockOf(subject.address)).values()].flatMap((ofBlock) => {
    // Terraform refuses two moves to one address.
    const isOnlySource = ofBlock.every(
      ({ successor }) => arrivals.get(blockOf(successor.address))?.length === ofBlock.length,
    );
    const isRename = isOnlySource && isRenameOfBlock(ofBlock, root);
    return ofBlock.flatMap((change) => {
      const edit = (isRename ? moveOfBlock(change, root) : undefined) ?? moveOfObject(change, root);
      return edit ? [{ subject: change.subject, description: "Add a moved block", edit }] : [];
    });
  });
}
