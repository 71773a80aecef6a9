import type { Construct, IConstruct } from "constructs";
import { ACCOUNT, DATA, INSTANCE } from "../model/resource-types";
import { METADATA_NAME } from "../model/metadata";
import { Blueprint } from "../render/blueprint";
import type { InstanceDeclaration, ResourceDeclaration } from "../render/declarations";
import { renderShared, requiredProvider, type TerraformDocument } from "../render/document";
import { hclDocument } from "../render/hcl";
import { renderResource } from "../render/resources";
import { PROVIDER } from "../service/provider";
import { callerPosition } from "./caller-position";
import { App, TerraformElement, TerraformProvider, TerraformStack } from "./cdktf/framework";
import type { ResourceSource, RocketMqResource } from "./cdktf/rendered-resource";
import type { StackHooks } from "./cdktf/stack-hooks";
import { CDKTF_TOKENS, resolveTokens } from "./cdktf/tokens";
import { DerivedConstructs } from "./derived-resources";
import { guardOf, guardStack } from "./guard";
import { addToSourceMap } from "./source-map-entries";

const contexts = new WeakMap<TerraformStack, StackContext>();

/** Holds one stack's blueprint, and writes the blocks of the stack as a whole: metadata, variables, outputs and moves. */
export class StackContext extends TerraformElement {
  readonly blueprint: Blueprint;
  private readonly hooks: StackHooks;
  /** The constructs that get the alarms and ACLs as their children. */
  private readonly owners = new Map<ResourceDeclaration | InstanceDeclaration, Construct>();

  static of(construct: IConstruct): StackContext {
    const stack = TerraformStack.of(construct);
    return contexts.get(stack) ?? new StackContext(stack);
  }

  private constructor(private readonly stack: TerraformStack) {
    super(stack, "rocketmq-iac");
    contexts.set(stack, this);
    this.blueprint = new Blueprint(stack.node.id, CDKTF_TOKENS);
    const guarded = guardStack(stack);
    this.hooks = guarded.hooks;
    const derived = new DerivedConstructs(
      this.blueprint,
      this.hooks.fastPath,
      ({ owner }) => this.owners.get(owner) ?? this,
    );
    guarded.shared = {
      update: () => derived.update(),
      toHcl: () => hclDocument(resolveTokens(this, renderShared(this.blueprint))),
    };
    guardOf(App.of(stack)).addValidation(stack);
  }

  /** What a resource needs to render a declaration. */
  sourceOf(declaration: ResourceDeclaration): ResourceSource {
    const { type, logicalId } = declaration;
    return { type, logicalId, fastPath: this.hooks.fastPath, render: () => renderResource(declaration) };
  }

  /** Ties a declaration to its resource, whose address may still be overridden. */
  setResource(declaration: ResourceDeclaration, resource: RocketMqResource): void {
    declaration.construct = resource;
    this.setOwner(declaration, resource);
  }

  /** The first construct that is given stays the owner. */
  setOwner(declaration: ResourceDeclaration | InstanceDeclaration, construct: Construct): void {
    const instance =
      declaration.type === undefined || declaration.type === INSTANCE ? declaration : declaration.instance;
    if (this.owners.has(declaration) || !(declaration.type === ACCOUNT || instance.settings.alarms)) return;
    this.owners.set(declaration, construct);
    this.hooks.updateBeforeAspects();
  }

  /** Records the user's line that declared something. Its address can change until synthesis. */
  recordPosition(address: () => string, construct: IConstruct | undefined, position = callerPosition()): void {
    if (position) addToSourceMap(this.stack, { address, construct, position });
  }

  override toTerraform(): Partial<TerraformDocument> {
    const { fastPath } = this.hooks;
    if (fastPath.needsNoBlocks) return {};
    const { resource, ...others } = renderShared(this.blueprint);
    const isTaken = fastPath.take(DATA, METADATA_NAME, () => resource[DATA]?.[METADATA_NAME] ?? {});
    return { ...others, resource: isTaken ? {} : resource, ...this.toHclTerraform() };
  }

  /** With no provider construct, the provider takes its settings from the environment, but Terraform needs its source. */
  override toHclTerraform(): Pick<TerraformDocument, "terraform"> {
    const isAlicloud = (construct: IConstruct): boolean =>
      TerraformProvider.isTerraformProvider(construct) && construct.terraformResourceType === PROVIDER.name;
    const hasProvider = this.stack.node.children.some(isAlicloud) || this.stack.node.findAll().some(isAlicloud);
    return hasProvider ? {} : { terraform: requiredProvider() };
  }
}
