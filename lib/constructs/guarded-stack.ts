import type { Approval } from "../model/traits";
import { DATA } from "../model/resource-types";
import type { Values } from "../model/values";
import { hclDocument } from "../render/hcl";
import { protect, protectionOf, withPreventDestroy } from "../render/protection";
import type { TerraformStack } from "./cdktf/framework";
import { StackHooks, type HclAdditions, type StackExtension } from "./cdktf/stack-hooks";

/** What this library's constructs add to a stack as a whole. */
export interface SharedBlocks {
  update(): void;
  /** CDKTF writes one block of HCL for each element, so these blocks, which have no element each, are written here. */
  toHcl(): string;
}

/** Writes protection into a stack's output, last of all, so that it covers overrides and raw resources too. */
export class GuardedStack implements StackExtension {
  readonly hooks: StackHooks;
  /** Undefined in a stack with no construct of this library. */
  shared: SharedBlocks | undefined;

  constructor(
    stack: TerraformStack,
    private readonly configuredApprovals: () => readonly Approval[],
  ) {
    this.hooks = new StackHooks(stack, this);
  }

  update(): void {
    this.shared?.update();
  }

  finishJson(document: Values): Values {
    return protect(document, { approvals: this.configuredApprovals() });
  }

  finishHcl(document: Values): HclAdditions {
    const { flagged, data, locals, moved } = protectionOf(document, { approvals: this.configuredApprovals() });
    const addresses = new Set(flagged);
    return {
      editResource: (address, body) => (addresses.has(address) ? withPreventDestroy(body) : body),
      blocks: (this.shared?.toHcl() ?? "") + hclDocument({ resource: { [DATA]: data }, locals, moved }),
    };
  }
}
