import { helpFor } from "../analysis/language";
import { isCreated, PASSWORD, type Resource } from "../model/resource";
import { ACCOUNT } from "../model/resource-types";
import { defineRule, type Problem, type Undecided } from "../model/rule";
import type { Instance, Producer, Subject } from "../model/topology";
import { isUnknown, known } from "../model/unknown";
import { stringOf, type ArgumentPath, type Values } from "../model/values";
import { leavesOf, nameArgumentOf, PROVIDER, schemaOf } from "../service/provider";
import { describe, didYouMean, joined } from "../support/words";
import { manifest } from "./support/examples";
import { sentenceOf, type Fault } from "./support/faults";
import { LONGEST_NAME } from "./support/name-faults";
import { resourceFaults } from "./support/resource-faults";
import { helpToSet } from "./support/snippets";

const SHORTEST_NODE_TIMEOUT_MS = 1000;

function faultProblem(subject: Subject, resource: Resource, fault: Fault): Problem {
  const { path, help, rightValue, severity, isProviderOnly } = fault;
  const argument = path.at(-1) ?? "";
  return {
    subject,
    at: argument,
    severity,
    isWaivable: isProviderOnly,
    message: `${describe(subject)}: ${sentenceOf(fault, resource.after ?? {}, resource.stack.secrets)}`,
    help: rightValue === undefined ? help : helpToSet(subject, help, { [argument]: rightValue }),
  };
}

function unsupportedArgumentProblem(subject: Subject, resource: Resource, path: ArgumentPath): Problem {
  const name = path.at(-1) ?? "";
  const siblings = leavesOf(schemaOf(resource.type)).flatMap((leaf) => leaf.path[path.length - 1] ?? []);
  const suggestion = didYouMean(name, siblings);
  return {
    subject,
    at: name,
    // A later provider may have it.
    severity: suggestion ? "error" : "warning",
    isWaivable: true,
    message: `${describe(subject)}: ${name} is not an argument that provider ${PROVIDER.knownVersion} has here`,
    help: `${suggestion}Terraform refuses an argument that the provider does not have`,
  };
}

function passwordProblem(subject: Subject, exposure: string): Problem {
  const isLiteral = exposure === PASSWORD.literal;
  const advice = "take it from a sensitive variable that has no default";
  return {
    subject,
    severity: "warning",
    message: `${describe(subject)}: the password is ${exposure}, so it shows in plans and their logs`,
    help: helpFor(subject, {
      constructs: `${advice}:\npassword: new TerraformVariable(stack, "mq_password", { sensitive: true }).stringValue,`,
      manifest: `${advice}:\npassword: { variable: mq_password }`,
      hcl: isLiteral
        ? `${advice}: set password = var.mq_password, and add:\nvariable "mq_password" {\n  type      = string\n  sensitive = true\n}`
        : "add this to the variable's block:\nsensitive = true",
      json: advice,
    }),
  };
}

function undecidedAbout(subject: Subject, resource: Resource, values: Values, unknown: string[]): string | undefined {
  const nameArgument = nameArgumentOf(resource.type);
  const name = nameArgument && values[nameArgument];
  const allUnknown = nameArgument && isUnknown(name) ? [...unknown, nameArgument] : unknown;
  if (allUnknown.length > 0) return `the value of ${joined(allUnknown)} is not known before apply`;
  const isLong = typeof name === "string" && name.length > LONGEST_NAME && resource.type !== ACCOUNT;
  if (!isLong || subject.instance?.isServerless !== undefined || !isCreated(resource)) return undefined;
  return `only a serverless instance takes names of more than ${LONGEST_NAME} characters, and it is not known whether this one is serverless`;
}

function checkResource(subject: Subject, isInternational: boolean): (Problem | Undecided)[] {
  const { resource, instance } = subject;
  if (!resource?.after || resource.isFromStateOnly) return [];
  const values = resource.after;
  const { faults, unknown } = resourceFaults(resource, values, {
    isServerless: instance?.isServerless,
    isInternational,
  });
  const outcomes: (Problem | Undecided)[] = faults.map((fault) => faultProblem(subject, resource, fault));
  for (const path of resource.unsupportedArguments ?? [])
    outcomes.push(unsupportedArgumentProblem(subject, resource, path));
  if (resource.type === ACCOUNT && typeof values.password === "string") {
    outcomes.push(passwordProblem(subject, values.password));
  }
  const reason = undecidedAbout(subject, resource, values, unknown);
  if (reason) outcomes.push({ subject, reason });
  return outcomes;
}

/** The service gives the instances of an international account a billing code that shows it. */
function hasInternationalCode({ resource }: Instance): boolean {
  return [resource?.before, resource?.after].some((values) => stringOf(values?.commodity_code)?.endsWith("_intl"));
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
group names and no reserved names, so a plan passes with them.

Only what the service refuses is a fixed error. A value that only the provider refuses, such as the message type
\`LITE\` or a topic remark with spaces, can be waived, and is no finding in a plan, which has passed its own provider.

These are warnings: a password that is written out, a topic with no message type, and limits that are not confirmed
(instance names, \`%\` in a name, retention outside 24 to 720 hours, a specification that the catalogue lacks). Values
that the provider only read back are never judged. Source: the vendor's page "Usage limits" and the provider's source.

An international account needs the \`_intl\` commodity codes. If your provider version refuses them, set the environment
variable \`TF_SKIP_RESOURCE_SCHEMA_VALIDATION=true\`.`,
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
  *check({ after }) {
    const internationalStacks = new Set(after.instances.filter(hasInternationalCode).map(({ stack }) => stack));
    yield* after.producers.flatMap(timeoutProblems);
    for (const subjects of [after.instances, after.topics, after.groups, after.accounts, after.grants]) {
      for (const subject of subjects) {
        const outcomes = checkResource(subject, internationalStacks.has(subject.stack));
        if (outcomes.length > 0) yield* outcomes;
      }
    }
  },
});
