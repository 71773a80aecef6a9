import { own, recordOf, stringsOf, type Values } from "../../model/values";
import { cached } from "../../support/collections";
import { TerraformStack } from "./framework";
import { copyIfTokenFree } from "./tokens";
import { stacksIn } from "./tree";

/** Resource blocks, by type and name. */
type Blocks = Map<string, Record<string, Values>>;

function isOnlyStack(stack: TerraformStack): boolean {
  const { root } = stack.node;
  return root.node.children.every((child) => child === stack) && stacksIn(root).length === 1;
}

/** Whether an override of the stack, or a second element at the same address, must be merged into a taken block. */
function needsMerging(document: Values, taken: Blocks): boolean {
  const overridden = stringsOf(own(own(own(document["//"], "metadata"), "overrides"), "stack"));
  const isShared = ([type, blocks]: [string, Values]): boolean =>
    Object.keys(recordOf(own(document.resource, type))).some((name) => Object.hasOwn(blocks, name));
  return overridden.includes("resource") || [...taken].some(isShared);
}

/**
 * Most of synthesis is CDKTF searching every key and string for tokens, three times. A block that has none is
 * handed in here instead, and joins the stack's output after that search. The output is the same either way.
 */
export class FastPath {
  /** Preparing a stack only sets up references across stacks, so in an app with one stack it needs no block. */
  needsNoBlocks = false;
  /** Defined while the stack prepares or renders. */
  private taken: Blocks | undefined;
  /** A stack that changes its own output must find every resource in it. */
  private readonly isUsable: boolean;

  constructor(private readonly stack: TerraformStack) {
    this.isUsable = stack.toTerraform === TerraformStack.prototype.toTerraform;
  }

  prepare(prepareStack: () => void): void {
    this.needsNoBlocks = this.isUsable && isOnlyStack(this.stack);
    this.takeBlocksDuring(prepareStack);
  }

  render(toTerraform: () => Values): Values {
    const [document, taken] = this.takeBlocksDuring(toTerraform);
    if (taken.size === 0) return document;
    if (needsMerging(document, taken)) return toTerraform();
    const resource = recordOf(document.resource);
    for (const [type, blocks] of taken) resource[type] = Object.assign(blocks, resource[type]);
    return { ...document, resource };
  }

  /** Whether the block was taken. If not, its element renders it as usual. */
  take(type: string, name: string, render: () => Values): boolean {
    const body = this.taken && copyIfTokenFree(render());
    if (!this.taken || !body) return false;
    const blocks = cached(this.taken, type, (): Record<string, Values> => ({}));
    if (name in blocks) return false;
    blocks[name] = body;
    return true;
  }

  private takeBlocksDuring<T>(run: () => T): [T, Blocks] {
    const taken: Blocks = new Map();
    this.taken = this.isUsable ? taken : undefined;
    try {
      return [run(), taken];
    } finally {
      this.taken = undefined;
      this.needsNoBlocks = false;
    }
  }
}
