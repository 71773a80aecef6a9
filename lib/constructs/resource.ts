import type { Construct } from "constructs";
import { cached } from "../support/collections";
import { schemaOf } from "../service/provider";
import { isZero, type Values } from "../model/values";
import type { ResourceDeclaration } from "../render/declarations";
import { renderResource } from "../render/resources";
import { ref, TerraformResource, Token } from "./cdktf/framework";
import { hclAttributes } from "./cdktf/hcl-attributes";
import type { Shortcut } from "./cdktf/fast-path";
import { resolveTokens } from "./cdktf/tokens";

/** A Terraform resource that is rendered from a declaration. Overrides, `lifecycle` and `dependsOn` work as on any other. */
export class RocketMqResource<Declaration extends ResourceDeclaration = ResourceDeclaration> extends TerraformResource {
  private tokens: Map<string, string> | undefined;
  private isImported = false;

  /** @internal */
  constructor(
    scope: Construct,
    id: string,
    /** For this library's own use. */
    readonly declaration: Declaration,
    private readonly shortcut: Shortcut,
  ) {
    super(scope, id, { terraformResourceType: declaration.type });
    this.overrideLogicalId(declaration.logicalId);
    declaration.host = { logicalId: () => this.friendlyUniqueId, token: (expression) => this.token(expression) };
  }

  /** @internal One token for each expression: CDKTF wires it across stacks while preparing, and must meet the same one later. */
  token(expression: string): string {
    return cached((this.tokens ??= new Map<string, string>()), expression, () =>
      Token.asString(ref(expression, this.cdktfStack)),
    );
  }

  override importFrom(...args: Parameters<TerraformResource["importFrom"]>): void {
    this.isImported = true;
    super.importFrom(...args);
  }

  override toTerraform(): unknown {
    if (!this.isAsDeclared) return super.toTerraform();
    if (this.shortcut.needsNoBlocks) return {};
    const body = renderResource(this.declaration);
    body["//"] = { metadata: { path: this.node.path, uniqueId: this.friendlyUniqueId } };
    return this.shortcut.take(this.terraformResourceType, this.friendlyUniqueId, body) ? {} : super.toTerraform();
  }

  override toMetadata(): unknown {
    return this.isAsDeclared ? {} : super.toMetadata();
  }

  private get isAsDeclared(): boolean {
    const metaArgument =
      this.dependsOn ??
      this.count ??
      this.provider ??
      this.lifecycle ??
      this.forEach ??
      this.provisioners ??
      this.connection;
    return metaArgument === undefined && !this.isImported && !this.hasResourceMove() && isZero(this.rawOverrides);
  }

  protected override synthesizeAttributes(): Values {
    return renderResource(this.declaration);
  }

  protected override synthesizeHclAttributes(): Values {
    return hclAttributes(resolveTokens(this, renderResource(this.declaration)), schemaOf(this.declaration.type));
  }
}
