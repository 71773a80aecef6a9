import type { IConstruct } from "constructs";
import { placeholderAddress } from "../model/address";
import type { Approval, Waiver } from "../model/traits";
import { assertProps } from "./errors";
import { StackContext } from "./stack-context";

export type WaiverOptions = Pick<Waiver, "expires">;

/** @internal */
export function addWaiver(scope: IConstruct, resource: () => string, waiver: Omit<Waiver, "resource">): void {
  assertProps(scope, "waiver", { ...waiver, resource: "" });
  const context = StackContext.of(scope);
  const index = context.blueprint.waivers.push({ ...waiver, resource }) - 1;
  context.recordPosition(() => placeholderAddress.exception("waivers", index), scope);
}

function addApproval(scope: IConstruct, approval: Approval): void {
  assertProps(scope, "approval", approval);
  const context = StackContext.of(scope);
  const index = context.blueprint.approvals.push(approval) - 1;
  context.recordPosition(() => placeholderAddress.exception("approvals", index), scope);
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

/** Accepts that an instance, topic or group of the scope's stack is deleted. Its construct is gone, so it goes by name. */
export function approveDeletion(scope: IConstruct, name: string, reason: string): void {
  addApproval(scope, { resource: name, loss: "deletion", reason });
}

/** Accepts that an instance, topic or group is made anew, empty. `to` is what it changes to, as the finding prints it. */
export function approveReplacement(scope: IConstruct, name: string, to: string, reason: string): void {
  addApproval(scope, { resource: name, loss: "replacement", to, reason });
}
