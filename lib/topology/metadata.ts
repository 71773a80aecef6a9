import { moduleOf } from "../model/address";
import { InputError } from "../support/input-error";
import { DATA } from "../model/resource-types";
import type { Resource, Stack } from "../model/resource";
import { isRecord, own, type Values } from "../model/values";
import { isMetadataAddress, METADATA_FORMAT } from "../model/metadata";

export type Side = "before" | "after";

export interface Metadata {
  readonly stack: Stack;
  /** The module that the addresses in it are relative to. */
  readonly module: string;
  readonly input: Values;
}

function isMetadata({ type, address }: Resource): boolean {
  return type === DATA && isMetadataAddress(address);
}

/** What constructs and manifests declared, as a configuration, plan or state holds it. */
export function metadataOf(stack: Stack, side: Side): Metadata[] {
  return stack.resources.filter(isMetadata).flatMap((resource) => {
    const input = own(resource[side], "input");
    if (!isRecord(input)) return [];
    if (typeof input.format === "number" && input.format > METADATA_FORMAT) {
      throw new InputError(
        `stack ${stack.name}`,
        `${resource.address} has format ${input.format}, which needs a later release of rocketmq-iac`,
      );
    }
    return [{ stack, module: moduleOf(resource.address), input }];
  });
}
