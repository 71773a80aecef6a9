import type { IConstruct } from "constructs";
import { placeholderAddress } from "../model/address";
import type { Waiver } from "../model/traits";
import { assertProps } from "./validate-props";
import { StackContext } from "./stack-context";

export type WaiverOptions = Pick<Waiver, "expires">;

/** @internal */
export function addWaiver(scope: IConstruct, resource: () => string, waiver: Omit<Waiver, "resource">): void {
  assertProps(scope, "waiver", { ...waiver, resource: "" });
  const context = StackContext.of(scope);
  const index = context.blueprint.waivers.push({ ...waiver, resource }) - 1;
  context.recordPosition(() => placeholderAddress.listEntry("waivers", index), scope);
}

/** Accepts one rule's findings on one resource of the scope's stack: an address, a name, or `instance/name`. */
export function waive(
  scope: IConstruct,
  rule: string,
  resource: string,
  reason: string,
  options?: WaiverOptions,
): void {
  addWaiver(scope, () => resource, { rule, reason, ...options });
}
