import { own, recordOf, stringsOf, type Values } from "../../model/values";
import { TerraformStack } from "./framework";
import { stacksIn } from "../stack-input";
import { isTokenFree } from "./tokens";

type Blocks = Record<string, Values>;

function isOnlyStack(stack: TerraformStack): boolean {
  const { root } = stack.node;
  return root.node.children.every((child) => child === stack) && stacksIn(root).length === 1;
}

/**
 * Most of synthesis is CDKTF searching every key and string for tokens, three times over. A block that has none is
 * handed in here instead, and joins the stack's output after that search. The output is the same either way.
 */
export class Shortcut {
  /** By type and name, while the stack prepares or renders. */
  private taken: Map<string, Blocks> | undefined;
  /** Preparing a stack only wires references across stacks, so in an app with one stack it needs no block. */
  needsNoBlocks = false;

  constructor(stack: TerraformStack) {
    // A stack that reworks its own output must find every resource in it.
    if (stack.toTerraform !== TerraformStack.prototype.toTerraform) return;
    const prepare = stack.prepareStack.bind(stack);
    const render = stack.toTerraform.bind(stack) as () => Values;
    stack.prepareStack = () => {
      this.needsNoBlocks = isOnlyStack(stack);
      this.taking(prepare);
    };
    stack.toTerraform = () => {
      const [document, taken] = this.taking(render);
      const overridden = stringsOf(own(own(own(document["//"], "metadata"), "overrides"), "stack"));
      if (overridden.includes("resource")) return render();
      const resource = recordOf(document.resource);
      for (const [type, blocks] of taken) resource[type] = Object.assign(blocks, resource[type]);
      return { ...document, resource };
    };
  }

  /** Whether the block was taken. If not, its element renders it as usual. */
  take(type: string, name: string, body: Values): boolean {
    if (!this.taken || !isTokenFree(body)) return false;
    const blocks = this.taken.get(type) ?? {};
    this.taken.set(type, blocks);
    blocks[name] = body;
    return true;
  }

  private taking<T>(run: () => T): [T, Map<string, Blocks>] {
    const taken = (this.taken = new Map<string, Blocks>());
    try {
      return [run(), taken];
    } finally {
      this.taken = undefined;
      this.needsNoBlocks = false;
    }
  }
}
