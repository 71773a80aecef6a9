import { ACCOUNT, ACL, GROUP, INSTANCE, leavesOf, NAME_ARGUMENT, schemaOf, TOPIC } from "../model/provider";
import { isCreated, PASSWORD, type Resource } from "../model/resource";
import { defineRule, type Problem, type Undecided } from "../model/rule";
import type { Subject } from "../model/topology";
import { isUnknown, known } from "../model/unknown";
import { isZero, own, stringsOf, valueAt, type ArgumentPath, type Values } from "../model/values";
import { describe, didYouMean, joined } from "../model/words";
import { manifest } from "./support/examples";
import { sentenceOf, type Fault } from "./support/faults";
import { instanceFaults } from "./support/instance-faults";
import * as names from "./support/name-faults";
import { SchemaCheck } from "./support/schema-faults";

const SHORTEST_NODE_TIMEOUT_MS = 1000;

function serviceFaults(resource: Resource, values: Values, isServerless: boolean | undefined): Fault[] {
  const check = (
    name: string,
    complain: (text: string, isServerless?: boolean) => Omit<Fault, "path"> | undefined,
  ): Fault[] => {
    const value = values[name];
    const fault = typeof value === "string" ? complain(value, isServerless) : undefined;
    return fault ? [{ ...fault, path: [name] }] : [];
  };
  switch (resource.type) {
    case INSTANCE:
      return [...check("instance_name", names.instanceNameFault), ...instanceFaults(values, isCreated(resource))];
    case TOPIC:
      return [...check("topic_name", names.topicNameFault), ...check("remark", names.topicRemarkFault)];
    case GROUP:
      return check("consumer_group_id", names.groupNameFault);
    case ACCOUNT:
      return check("username", names.usernameFault);
    default:
      return resource.type === ACL ? actionFaults(values) : [];
  }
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
  const isWritten = (): boolean => resource.stack.wiring.isWritten(resource, path) === true;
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

function passwordProblem(subject: Subject, exposure: unknown): Problem {
  return {
    subject,
    severity: exposure === PASSWORD.literal ? "error" : "warning",
    message: `${describe(subject)}: the password is ${String(exposure)}, so it shows in plans and their logs`,
    help: "take it from a variable that is marked sensitive and has no default",
  };
}

function* checkResource(subject: Subject, resource: Resource, values: Values): Iterable<Problem | Undecided> {
  const isServerless = subject.instance?.isServerless;
  const { faults, unknown } = new SchemaCheck(values, schemaOf(resource.type));
  // Terraform has already refused a plan that lacks a required argument.
  const schemaFaults = resource.stack.evidence === "plan" ? faults.filter((fault) => !fault.isOfWhole) : faults;
  const isNew = ({ path }: Fault): boolean =>
    !faults.some((fault) => fault.path.every((name, index) => path[index] === name));
  for (const fault of [...schemaFaults, ...serviceFaults(resource, values, isServerless).filter(isNew)]) {
    if (!isConfigured(resource, fault)) continue;
    const message = `${describe(subject)}: ${sentenceOf(fault, values, resource.stack.secrets)}`;
    yield { subject, message, help: fault.help, severity: fault.severity, at: fault.path.at(-1) };
  }
  for (const path of resource.strayArguments ?? []) yield strayProblem(subject, resource, path);
  if (resource.type === ACCOUNT && Object.values<unknown>(PASSWORD).includes(values.password))
    yield passwordProblem(subject, values.password);

  const nameArgument = own(NAME_ARGUMENT, resource.type) as string | undefined;
  const name = nameArgument && values[nameArgument];
  if (nameArgument && isUnknown(name)) unknown.push(nameArgument);
  if (unknown.length > 0) yield { subject, reason: `the value of ${joined(unknown)} is not known before apply` };
  if (
    typeof name === "string" &&
    name.length > names.LONGEST_NAME &&
    isServerless === undefined &&
    isCreated(resource) &&
    resource.type !== ACCOUNT
  ) {
    yield {
      subject,
      reason: `only a serverless instance takes names past ${names.LONGEST_NAME} characters, and this one's kind is not known`,
    };
  }
}

export const invalidValue = defineRule({
  id: "invalid-value",
  severity: "error",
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
  *check({ stacks, after }) {
    for (const stack of stacks) {
      for (const resource of stack.resources) {
        const subject = after.subjectOf(resource);
        if (subject && resource.after && !resource.isReadBack) yield* checkResource(subject, resource, resource.after);
      }
    }
    for (const subject of after.producers) {
      const timeoutMs = known(subject.timeoutMs) ?? Infinity;
      if (subject.client !== "grpc-node" || timeoutMs >= SHORTEST_NODE_TIMEOUT_MS) continue;
      const message = `${describe(subject)}: timeoutMs is ${timeoutMs}, but the Node.js client refuses less than a second`;
      yield { subject, at: "timeoutMs", message, help: `set it to ${SHORTEST_NODE_TIMEOUT_MS} or more` };
    }
  },
});
