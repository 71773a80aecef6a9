import type { Construct } from "constructs";
import type { ResourceType } from "../../model/resource-types";
import { isZero, type Values } from "../../model/values";
import { schemaOf } from "../../service/provider";
import { cached } from "../../support/collections";
import type { FastPath } from "./fast-path";
import { ref, TerraformResource, Token } from "./framework";
import { hclAttributes } from "./hcl-attributes";
import { resolveTokens } from "./tokens";

/** @internal */
export interface ResourceSource {
  readonly type: ResourceType;
  readonly logicalId: string;
  readonly fastPath: FastPath;
  render(): Values;
}

/** What a subclass can override to change the block, or to read it. */
const RENDERING_MEMBERS = ["toTerraform", "synthesizeAttributes", "terraformMetaArguments"];

/** A Terraform resource of this library. Overrides, `lifecycle`, `dependsOn` and aspects work as on any other. */
export class RocketMqResource extends TerraformResource {
  readonly #source: ResourceSource;
  #tokens: Map<string, string> | undefined;
  #isImported = false;

  /** @internal */
  constructor(scope: Construct, id: string, source: ResourceSource) {
    super(scope, id, { terraformResourceType: source.type });
    this.#source = source;
    this.overrideLogicalId(source.logicalId);
  }

  /** @internal Whether `importFrom` was called. */
  get isImported(): boolean {
    return this.#isImported;
  }

  /** @internal One token for each expression: CDKTF connects it across stacks while preparing, and needs the same one later. */
  token(expression: string): string {
    return cached((this.#tokens ??= new Map<string, string>()), expression, () =>
      Token.asString(ref(expression, this.cdktfStack)),
    );
  }

  override importFrom(...args: Parameters<TerraformResource["importFrom"]>): void {
    this.#isImported = true;
    super.importFrom(...args);
  }

  override toTerraform(): unknown {
    if (!this.#isAsDeclared() || this.#isRenderingOverridden()) return super.toTerraform();
    const { fastPath, type } = this.#source;
    const render = (): Values => Object.assign(this.#source.render(), { "//": this.constructNodeMetadata });
    return fastPath.needsNoBlocks || fastPath.take(type, this.friendlyUniqueId, render) ? {} : super.toTerraform();
  }

  override toMetadata(): unknown {
    return this.#isAsDeclared() ? {} : super.toMetadata();
  }

  /** CDKTF would take an undefined `lifecycle` here as a request to drop the one that we render. */
  override get terraformMetaArguments(): Values {
    const metaArguments: Values = super.terraformMetaArguments;
    const isDropped = metaArguments.lifecycle === undefined && "lifecycle" in this.#source.render();
    return isDropped ? { ...metaArguments, lifecycle: {} } : metaArguments;
  }

  protected override synthesizeAttributes(): Values {
    return this.#source.render();
  }

  protected override synthesizeHclAttributes(): Values {
    return hclAttributes(resolveTokens(this, this.synthesizeAttributes()), schemaOf(this.#source.type));
  }

  #isAsDeclared(): boolean {
    const metaArgument =
      this.dependsOn ??
      this.count ??
      this.provider ??
      this.lifecycle ??
      this.forEach ??
      this.provisioners ??
      this.connection;
    return metaArgument === undefined && !this.#isImported && !this.hasResourceMove() && isZero(this.rawOverrides);
  }

  #isRenderingOverridden(layer: object = this): boolean {
    if (layer === RocketMqResource.prototype) return false;
    return (
      RENDERING_MEMBERS.some((name) => Object.hasOwn(layer, name)) ||
      this.#isRenderingOverridden(Object.getPrototypeOf(layer) as object)
    );
  }
}
