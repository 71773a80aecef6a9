import type { IConstruct } from "constructs";
import { PROVIDER } from "../service/provider";
import { Blueprint } from "../render/blueprint";
import { renderShared, requiredProvider, type TerraformDocument } from "../render/document";
import { hclDocument } from "../render/hcl";
import { escapeAroundTokens } from "../render/template";
import { callerPosition } from "./caller-position";
import { App, TerraformElement, TerraformProvider, TerraformStack } from "./cdktf/framework";
import { guardOf } from "./guard";
import { Shortcut } from "./cdktf/fast-path";
import { addToSourceMap } from "./source-map-entries";
import { resolveTokens } from "./cdktf/tokens";

const contexts = new WeakMap<TerraformStack, StackContext>();

/** Holds one stack's blueprint, and writes what follows from it as a whole: metadata, ACLs, alarms and outputs. */
export class StackContext extends TerraformElement {
  readonly blueprint: Blueprint;
  readonly shortcut: Shortcut;

  static of(construct: IConstruct): StackContext {
    const stack = TerraformStack.of(construct);
    return contexts.get(stack) ?? new StackContext(stack);
  }

  private constructor(private readonly stack: TerraformStack) {
    super(stack, "rocketmq-iac");
    contexts.set(stack, this);
    this.blueprint = new Blueprint(stack.node.id, escapeAroundTokens);
    this.shortcut = new Shortcut(stack);
    guardOf(App.of(stack)).validate(stack);
    // CDKTF writes one block of HCL for each element, and this element stands for many.
    const toHcl = stack.toHclTerraform.bind(stack);
    stack.toHclTerraform = () => {
      const result = toHcl();
      return {
        ...result,
        hcl: `${String(result.hcl)}\n${hclDocument(resolveTokens(this, renderShared(this.blueprint)))}`,
      };
    };
  }

  /** Notes the user's line that declared something. Its address may not be settled until synthesis. */
  recordPosition(address: () => string, construct: IConstruct | undefined, position = callerPosition()): void {
    if (position) addToSourceMap(this.stack, { address, construct, position });
  }

  override toTerraform(): Partial<TerraformDocument> {
    if (this.shortcut.needsNoBlocks) return {};
    const shared = renderShared(this.blueprint);
    const left = Object.entries(shared.resource).flatMap(([type, blocks = {}]) => {
      const entries = Object.entries(blocks).filter(([name, body]) => !this.shortcut.take(type, name, body));
      return entries.length > 0 ? [[type, Object.fromEntries(entries)] as const] : [];
    });
    return { ...shared, resource: Object.fromEntries(left), ...this.toHclTerraform() };
  }

  /** With no provider construct, the provider takes its settings from the environment, but Terraform needs its source. */
  override toHclTerraform(): Pick<TerraformDocument, "terraform"> {
    const isAlicloud = (construct: IConstruct): boolean =>
      TerraformProvider.isTerraformProvider(construct) && construct.terraformResourceType === PROVIDER.name;
    const hasProvider = this.stack.node.children.some(isAlicloud) || this.stack.node.findAll().some(isAlicloud);
    return hasProvider ? {} : { terraform: requiredProvider() };
  }
}
