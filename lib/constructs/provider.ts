import type { Construct } from "constructs";
import { PROVIDER } from "../service/provider";
import type { Values } from "../model/values";
import type { ProviderSettings } from "../render/manifest";
import { TerraformProvider } from "./cdktf/framework";
import { escapeAroundTokens } from "./cdktf/tokens";
import { guardStack } from "./guard";

export interface AlicloudProviderProps extends Pick<ProviderSettings, "version"> {
  /** The region, such as `cn-hangzhou`. */
  readonly region?: string;
  /** The profile in the shared credentials file. */
  readonly profile?: string;
  /** Tells it from other configurations of the provider. An instance chooses it with `providerAlias`. */
  readonly alias?: string;
}

/**
 * The alicloud provider, with credentials from the environment or a profile. For any other argument use
 * `addOverride`, or your own generated `AlicloudProvider` in its place.
 */
export class AlicloudProvider extends TerraformProvider {
  static readonly tfResourceType = PROVIDER.name;

  constructor(
    scope: Construct,
    id: string,
    private readonly props: AlicloudProviderProps = {},
  ) {
    super(scope, id, {
      terraformResourceType: PROVIDER.name,
      terraformProviderSource: PROVIDER.source,
      terraformGeneratorMetadata: {
        providerName: PROVIDER.name,
        providerVersionConstraint: props.version ?? PROVIDER.version,
      },
    });
    guardStack(this.cdktfStack);
  }

  override get alias(): string | undefined {
    return this.props.alias;
  }

  protected override synthesizeAttributes(): Values {
    const { region, profile } = this.props;
    return { region: region && escapeAroundTokens(region), profile: profile && escapeAroundTokens(profile) };
  }

  protected override synthesizeHclAttributes(): Values {
    return this.synthesizeAttributes();
  }
}
