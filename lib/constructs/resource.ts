import type { Construct } from "constructs";
import { cached } from "../model/collections";
import { schemaOf } from "../model/provider";
import type { Values } from "../model/values";
import type { ResourceDeclaration } from "../render/declarations";
import { renderResource } from "../render/resources";
import { TerraformResource } from "./framework";
import { hclAttributes } from "./hcl-attributes";
import { resolveTokens } from "./tokens";

/** The Terraform resource behind a construct, for overrides, `lifecycle` and `dependsOn`. */
export class RocketMqResource extends TerraformResource {
  private tokens: Map<string, string> | undefined;

  /** @internal */
  constructor(
    scope: Construct,
    id: string,
    private readonly declaration: ResourceDeclaration,
  ) {
    super(scope, id, { terraformResourceType: declaration.type });
    this.overrideLogicalId(declaration.logicalId);
    declaration.host = {
      logicalId: () => this.friendlyUniqueId,
      token: (attribute) => this.getStringAttribute(attribute),
    };
  }

  /** One token for each attribute: CDKTF wires a token across stacks while preparing, and must meet the same one later. */
  override getStringAttribute(attribute: string): string {
    return cached((this.tokens ??= new Map<string, string>()), attribute, () => super.getStringAttribute(attribute));
  }

  protected override synthesizeAttributes(): Values {
    return renderResource(this.declaration);
  }

  protected override synthesizeHclAttributes(): Values {
    return hclAttributes(resolveTokens(this, renderResource(this.declaration)), schemaOf(this.declaration.type));
  }
}
