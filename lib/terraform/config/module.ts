import type { Attribute, Block, Body } from "../syntax/tree";
import type { BlockComment } from "./comment-settings";

/** A `resource` or `data` block. */
export interface ResourceBlock {
  /** Inside its module, such as `alicloud_rocketmq_topic.orders` or `data.alicloud_vpcs.all`. */
  readonly address: string;
  readonly type: string;
  readonly isManaged: boolean;
  /** With its overrides merged in. */
  readonly body: Body;
  /** The file that declares it. */
  readonly file?: string;
  /** The block as it was written. A plan does not have it. */
  readonly syntax?: Block;
}

/** A `module` block. */
export interface ModuleCall {
  readonly name: string;
  readonly source: string;
  readonly version: string | undefined;
  readonly body: Body;
  readonly syntax?: Block;
}

/** What one folder of Terraform files declares, or what a plan shows of that. */
export interface Module {
  readonly folder: string;
  readonly resources: ReadonlyMap<string, ResourceBlock>;
  readonly calls: ReadonlyMap<string, ModuleCall>;
  readonly variables: ReadonlyMap<string, Body>;
  readonly outputs: ReadonlyMap<string, Body>;
  /** Undefined in a plan, which does not show them. */
  readonly locals: ReadonlyMap<string, Attribute> | undefined;
  readonly moved: readonly Body[];
  readonly removed: readonly Body[];
  readonly imports: readonly Body[];
  /** Our comments, by the address of their block. A plan has none. */
  readonly comments?: () => ReadonlyMap<string, readonly BlockComment[]>;
}

/** The arguments of a `module` block that are for Terraform, and not for the module's variables. */
export const CALL_ARGUMENTS = ["source", "version", "count", "for_each", "depends_on", "providers", "lifecycle"];
