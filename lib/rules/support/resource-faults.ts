import { isCreated, type Resource } from "../../model/resource";
import { ACCOUNT, ACL, GROUP, INSTANCE, TOPIC, type ResourceType } from "../../model/resource-types";
import { isZero, stringsOf, valueAt, type Values } from "../../model/values";
import { ACL_ACTIONS, schemaOf } from "../../service/provider";
import { joined, quote } from "../../support/words";
import type { Fault } from "./faults";
import { idFaults } from "./id-faults";
import { instanceFaults } from "./instance-faults";
import * as names from "./name-faults";
import { checkSchema, type SchemaResult } from "./schema-faults";

/** What a resource's own arguments do not show. */
export interface InstanceContext {
  readonly isServerless: boolean | undefined;
  readonly isInternational: boolean;
}

type TextCheck = (text: string, isServerless: boolean | undefined) => Omit<Fault, "path"> | undefined;

const TEXT_CHECKS: Partial<Record<ResourceType, Readonly<Record<string, TextCheck>>>> = {
  [INSTANCE]: { instance_name: names.instanceNameFault },
  [TOPIC]: { topic_name: names.topicNameFault, remark: names.topicRemarkFault },
  [GROUP]: { consumer_group_id: names.groupNameFault },
  [ACCOUNT]: { username: names.usernameFault },
};

const NO_FAULTS: SchemaResult = { faults: [], unknown: [] };

const MISSING_MESSAGE_TYPE: Fault = {
  path: ["message_type"],
  complaint: "but the service's API requires it, and the provider replaces a topic whose type it reads back",
  help: "set the type that the topic has or should have, such as",
  rightValue: "NORMAL",
  severity: "warning",
  isAboutWholeResource: true,
};

const MISSING_TYPE_OF_IMPORT: Fault = {
  path: ["message_type"],
  complaint: "but an imported topic must state the type that it has, since any other would replace it",
  help: "look the type up in the console and set it: NORMAL, FIFO, DELAY or TRANSACTION",
  isAboutWholeResource: true,
};

function actionFault({ actions, resource_type }: Values): Fault | undefined {
  const allowed: readonly string[] = resource_type === "Group" ? ACL_ACTIONS.Group : ACL_ACTIONS.Topic;
  if (stringsOf(actions).every((action) => allowed.includes(action))) return undefined;
  const complaint = `but each must be ${joined(allowed.map(quote), "or")}`;
  return { path: ["actions"], complaint, help: "list only those actions, each as an item of its own" };
}

function serviceFaults(resource: Resource, values: Values, context: InstanceContext): Fault[] {
  const { type, stack } = resource;
  const faults =
    type === INSTANCE ? instanceFaults(values, isCreated(resource), context.isInternational) : idFaults(type, values);
  if (type === TOPIC && isZero(values.message_type))
    faults.push(resource.imported ? MISSING_TYPE_OF_IMPORT : MISSING_MESSAGE_TYPE);
  const ofActions = type === ACL ? actionFault(values) : undefined;
  if (ofActions) faults.push(ofActions);
  const checks = TEXT_CHECKS[type];
  for (const name in checks) {
    const value = values[name];
    // A plan shows an omitted string as "".
    const isGiven = typeof value === "string" && (value !== "" || stack.kind !== "plan");
    const fault = isGiven ? checks[name]?.(value, context.isServerless) : undefined;
    if (fault) faults.push({ path: [name], ...fault });
  }
  return faults;
}

/** A plan mixes configured values with ones read back, and has passed the checks of its provider already. */
function isReportedInPlan(
  resource: Resource,
  { path, isAboutWholeResource, isProviderOnly, severity }: Fault,
): boolean {
  if (isProviderOnly) return false;
  if (isAboutWholeResource) return isCreated(resource);
  const value = valueAt(resource.after, path);
  if (isZero(value)) return false;
  if (isCreated(resource) || JSON.stringify(value) !== JSON.stringify(valueAt(resource.before, path))) return true;
  return severity === "warning" && resource.stack.references.isWritten(resource, path) === true;
}

function isReported(resource: Resource, fault: Fault): boolean {
  if (resource.stack.kind === "plan") return isReportedInPlan(resource, fault);
  return fault.isAboutWholeResource === true || resource.stack.references.isWritten(resource, fault.path) === true;
}

/** What is wrong with the arguments that the user wrote. An argument that breaks the schema gets no second fault. */
export function resourceFaults(resource: Resource, values: Values, context: InstanceContext): SchemaResult {
  const isUnchangedInPlan = resource.action === "keep" && resource.stack.kind === "plan";
  const { faults, unknown } = isUnchangedInPlan ? NO_FAULTS : checkSchema(values, schemaOf(resource.type));
  const ofService = serviceFaults(resource, values, context);
  if (faults.length + ofService.length === 0) return { faults, unknown };
  const isNew = ({ path }: Fault): boolean =>
    !faults.some((fault) => fault.path.every((name, index) => path[index] === name));
  const all = [...faults, ...ofService.filter(isNew)];
  return { faults: all.filter((fault) => isReported(resource, fault)), unknown };
}
