import type { IConstruct } from "constructs";
import { placeholderAddress } from "../model/address";
import type { Approval } from "../model/traits";
import { assertProps } from "./validate-props";
import { StackContext } from "./stack-context";

export type ApprovalOptions = Pick<Approval, "unread">;

function addApproval(scope: IConstruct, approval: Approval): void {
  assertProps(scope, "approval", approval);
  const context = StackContext.of(scope);
  const index = context.blueprint.approvals.push(approval) - 1;
  context.recordPosition(() => placeholderAddress.listEntry("approvals", index), scope);
}

/** Accepts that an instance, topic or group of the scope's stack is deleted. Its construct is gone, so it goes by name. */
export function approveDeletion(scope: IConstruct, name: string, reason: string, options?: ApprovalOptions): void {
  addApproval(scope, { ...options, resource: name, loss: "deletion", reason });
}

/** Accepts that an instance, topic or group is created again, empty. `to` is its new value, as the finding prints it. */
export function approveReplacement(
  scope: IConstruct,
  name: string,
  to: string,
  reason: string,
  options?: ApprovalOptions,
): void {
  addApproval(scope, { ...options, resource: name, loss: "replacement", to, reason });
}

/** Accepts that an instance of the scope's stack keeps messages for only so many hours, and drops the older ones. */
export function approveShorterRetention(scope: IConstruct, name: string, hours: number, reason: string): void {
  addApproval(scope, { resource: name, loss: "retention", to: String(hours), reason });
}
