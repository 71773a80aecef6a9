import { DATA } from "./resource-types";

/** The name of the `terraform_data` resource that carries what the provider has no argument for. */
export const METADATA_NAME = "rocketmq_iac";
export const METADATA_ADDRESS = `${DATA}.${METADATA_NAME}`;

/** Our output may be called as a module, so the address may have a prefix. */
export function isMetadataAddress(address: string): boolean {
  return address === METADATA_ADDRESS || address.endsWith(`.${METADATA_ADDRESS}`);
}

/** Metadata lives in users' states: every later release must read every earlier format. */
export const METADATA_FORMAT = 1;
