import { ACCOUNT, ACL, GROUP, INSTANCE, TOPIC, type ResourceType } from "../model/resource-types";
import { leavesOf, nameArgumentOf, schemaOf } from "../service/provider";
import { isCreated, PASSWORD, type Resource } from "../model/resource";
import { defineRule, type Problem, type Undecided } from "../model/rule";
import type { Producer, Subject } from "../model/topology";
import { isUnknown, known } from "../model/unknown";
import { isZero, stringsOf, valueAt, type ArgumentPath, type Values } from "../model/values";
import { describe, didYouMean, joined } from "../support/words";
import { manifest } from "./support/examples";
import { sentenceOf, type Fault } from "./support/faults";
import { instanceFaults } from "./support/instance-faults";
import * as names from "./support/name-faults";
import { addSchemaFaults } from "./support/schema-faults";

const SHORTEST_NODE_TIMEOUT_MS = 1000;

type TextCheck = (text: string, isServerless: boolean | undefined) => Omit<Fault, "path"> | undefined;

const TEXT_CHECKS: Partial<Record<ResourceType, Readonly<Record<string, TextCheck>>>> = {
  [INSTANCE]: { instance_name: names.instanceNameFault },
  [TOPIC]: { topic_name: names.topicNameFault, remark: names.topicRemarkFault },
  [GROUP]: { consumer_group_id: names.groupNameFault },
  [ACCOUNT]: { username: names.usernameFault },
};

function serviceFaults(resource: Resource, values: Values, isServerless: boolean | undefined): Fault[] {
  const { type } = resource;
  const faults =
    type === INSTANCE ? instanceFaults(values, isCreated(resource)) : type === ACL ? actionFaults(values) : [];
  const checks = TEXT_CHECKS[type];
  for (const name in checks) {
    const value = values[name];
    // A plan shows an omitted string as "". Skipping it here spares wording a fault that `isConfigured` drops.
    const isGiven = typeof value === "string" && (value !== "" || resource.stack.evidence !== "plan");
    const fault = isGiven ? checks[name]?.(value, isServerless) : undefined;
    if (fault) faults.push({ path: [name], ...fault });
  }
  return faults;
}

function actionFaults({ actions, resource_type }: Values): Fault[] {
  const allowed = resource_type === "Group" ? ["Sub"] : ["Pub", "Sub"];
  if (stringsOf(actions).every((action) => allowed.includes(action))) return [];
  return [
    {
      path: ["actions"],
      complaint: `but each must be ${joined(allowed, "or")}`,
      help: "give each action as an item of its own",
    },
  ];
}

/** A plan mixes configured values with ones read back, and the provider has already passed those that stay. */
function isConfigured(resource: Resource, { path, isOfWhole, severity }: Fault): boolean {
  const isWritten = (): boolean => resource.stack.references.isWritten(resource, path) === true;
  if (resource.stack.evidence !== "plan") return isOfWhole === true || isWritten();
  const value = valueAt(resource.after, path);
  if (isOfWhole) return isCreated(resource);
  if (isZero(value)) return false;
  return (
    isCreated(resource) ||
    JSON.stringify(value) !== JSON.stringify(valueAt(resource.before, path)) ||
    (severity === "warning" && isWritten())
  );
}

function strayProblem(subject: Subject, resource: Resource, path: ArgumentPath): Problem {
  const name = path.at(-1) ?? "";
  const siblings = leavesOf(schemaOf(resource.type)).flatMap((leaf) => leaf.path[path.length - 1] ?? []);
  const suggestion = didYouMean(name, siblings);
  return {
    subject,
    at: name,
    // A later provider may have it.
    severity: suggestion ? "error" : "warning",
    message: `${describe(subject)}: ${name} is not an argument that provider 1.289 has here`,
    help: `${suggestion}Terraform refuses an argument that the provider lacks`,
  };
}

function passwordProblem(subject: Subject, exposure: string): Problem {
  return {
    subject,
    severity: exposure === PASSWORD.literal ? "error" : "warning",
    message: `${describe(subject)}: the password is ${exposure}, so it shows in plans and their logs`,
    help: "take it from a variable that is marked sensitive and has no default",
  };
}

function faultsOf(resource: Resource, values: Values, isServerless: boolean | undefined, unknown: string[]): Fault[] {
  const ofSchema: Fault[] = [];
  const isPassed = resource.action === "keep" && resource.stack.evidence === "plan";
  if (!isPassed) addSchemaFaults(values, schemaOf(resource.type), [], ofSchema, unknown);
  const ofService = serviceFaults(resource, values, isServerless);
  if (ofSchema.length === 0) return ofService;
  const isNew = ({ path }: Fault): boolean =>
    !ofSchema.some((fault) => fault.path.every((name, index) => path[index] === name));
  // Terraform has already refused a plan that lacks a required argument.
  return [
    ...ofSchema.filter((fault) => !(fault.isOfWhole && resource.stack.evidence === "plan")),
    ...ofService.filter(isNew),
  ];
}

function checkResource(subject: Subject, resource: Resource, values: Values, outcomes: (Problem | Undecided)[]): void {
  const isServerless = subject.instance?.isServerless;
  const unknown: string[] = [];
  for (const fault of faultsOf(resource, values, isServerless, unknown)) {
    if (!isConfigured(resource, fault)) continue;
    const message = `${describe(subject)}: ${sentenceOf(fault, values, resource.stack.secrets)}`;
    outcomes.push({ subject, message, help: fault.help, severity: fault.severity, at: fault.path.at(-1) });
  }
  resource.unsupportedArguments?.forEach((path) => outcomes.push(strayProblem(subject, resource, path)));
  if (resource.type === ACCOUNT && typeof values.password === "string")
    outcomes.push(passwordProblem(subject, values.password));

  const nameArgument = nameArgumentOf(resource.type);
  const name = nameArgument && values[nameArgument];
  if (nameArgument && isUnknown(name)) unknown.push(nameArgument);
  if (unknown.length > 0)
    outcomes.push({ subject, reason: `the value of ${joined(unknown)} is not known before apply` });
  const isLong = typeof name === "string" && name.length > names.LONGEST_NAME && resource.type !== ACCOUNT;
  if (isLong && isServerless === undefined && isCreated(resource)) {
    const reason = `only a serverless instance takes names past ${names.LONGEST_NAME} characters, and this one's kind is not known`;
    outcomes.push({ subject, reason });
  }
}

function timeoutProblems(subject: Producer): Problem[] {
  const timeoutMs = known(subject.timeoutMs) ?? Infinity;
  if (subject.client !== "grpc-node" || timeoutMs >= SHORTEST_NODE_TIMEOUT_MS) return [];
  const message = `${describe(subject)}: timeoutMs is ${timeoutMs}, but the Node.js client refuses less than a second`;
  return [{ subject, at: "timeoutMs", message, help: `set it to ${SHORTEST_NODE_TIMEOUT_MS} or more` }];
}

export const invalidValue = defineRule({
  id: "invalid-value",
  severity: "error",
  needs: "configuration",
  fixed: true,
  summary: "A configured value breaks the schema, the provider's checks or a confirmed limit of the service.",
  explanation: `Terraform or the service refuses the value, often halfway through an apply. The provider checks no lengths, no
group names and no reserved names, so a plan passes with them. A password that is written out is refused too.

A limit that is disputed or unconfirmed gives a warning, which can be waived: instance names, \`%\` in a name,
retention outside 24 to 720 hours, and a specification that the catalogue lacks. Values that the provider only read
back are never judged. Source: the vendor's page "Usage limits" and the provider's source.`,
  examples: {
    bad: {
      after: manifest(`
    topics:
      orders.created: {}`),
    },
    good: {
      after: manifest(`
    topics:
      orders-created: {}`),
    },
  },
  check({ after }) {
    const outcomes: (Problem | Undecided)[] = after.producers.flatMap(timeoutProblems);
    for (const subjects of [after.instances, after.topics, after.groups, after.accounts, after.grants]) {
      for (const subject of subjects) {
        const { resource } = subject;
        if (resource?.after && !resource.isFromStateOnly) checkResource(subject, resource, resource.after, outcomes);
      }
    }
    return outcomes;
  },
});
