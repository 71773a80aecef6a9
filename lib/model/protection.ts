// The names of the `terraform_data` resources by which Terraform itself refuses a loss. Terraform prints them in its
// error, so they say what to do. They are in users' states and must never change.
import { keyOf, localAddress, moduleOf } from "./address";
import { DATA } from "./resource-types";

const KEYS_PREFIX = "rocketmq_iac_approve_before_deleting";
const RELEASED_PREFIX = "rocketmq_iac_released";
const USED_APPROVAL_PREFIX = "rocketmq_iac_approval_already_used";

/** Holds one `for_each` key for each managed instance, and for each topic on an instance that others manage. */
export const STACK_KEY_BLOCK = KEYS_PREFIX;

/** Holds one key for each topic of the instance whose Terraform name is given. */
export function instanceKeyBlock(instanceName: string): string {
  return `${KEYS_PREFIX}_from__${instanceName}`;
}

/** No block has this name, so Terraform may destroy a key that is moved here. */
export function releasedBlock(keyBlock: string): string {
  return RELEASED_PREFIX + keyBlock.slice(KEYS_PREFIX.length);
}

/** The first replacement creates this block, which then refuses a second. */
export function usedApprovalBlock(approvalName: string): string {
  return `${USED_APPROVAL_PREFIX}__${approvalName}`;
}

export function isProtectionName(name: string): boolean {
  return name.startsWith(KEYS_PREFIX) || name.startsWith(RELEASED_PREFIX) || name.startsWith(USED_APPROVAL_PREFIX);
}

function dataNameOf(address: string): string {
  const local = localAddress(address);
  return local.startsWith(`${DATA}.`) ? local.slice(DATA.length + 1) : "";
}

export function isProtectionAddress(address: string): boolean {
  return isProtectionName(dataNameOf(address));
}

export function isUsedApprovalAddress(address: string): boolean {
  return dataNameOf(address).startsWith(USED_APPROVAL_PREFIX);
}

/** The address of the instance or topic that a key stands for. Undefined for an address that is no key. */
export function addressInKey(address: string): string | undefined {
  const key = dataNameOf(address).startsWith(KEYS_PREFIX) ? keyOf(address) : "";
  return key ? moduleOf(address) + key.slice('["'.length, -'"]'.length) : undefined;
}
