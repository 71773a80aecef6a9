import { languageOf } from "../../analysis/language";
import { terraformString } from "../../model/address";
import type { Subject } from "../../model/topology";

type Scalar = string | number | boolean;

/** New values by the provider's name for each argument, such as `{ max_retry_times: 16 }`. */
export type Assignments = Readonly<Record<string, Scalar | readonly Scalar[]>>;

/** Valid in both TypeScript and YAML, whatever the text holds. */
export function literal(value: Scalar | readonly Scalar[]): string {
  return typeof value === "object" ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);
}

/** Valid in both HCL and Terraform JSON. */
export function terraformLiteral(value: Scalar | readonly Scalar[]): string {
  if (typeof value === "object") return `[${value.map(terraformLiteral).join(", ")}]`;
  return typeof value === "string" ? terraformString(value) : String(value);
}

/** Constructs and manifests spell the provider's arguments in camel case. */
function propOf(argument: string): string {
  return argument.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** A sentence, and the lines that set the arguments in the subject's own language. */
export function helpToSet(subject: Subject, sentence: string, assignments: Assignments): string {
  const language = languageOf(subject);
  const lines = Object.entries(assignments).map(([argument, value]) => {
    switch (language) {
      case "constructs":
        return `${propOf(argument)}: ${literal(value)},`;
      case "manifest":
        return `${propOf(argument)}: ${literal(value)}`;
      case "hcl":
        return `${argument} = ${terraformLiteral(value)}`;
      case "json":
        return `"${argument}": ${terraformLiteral(value)},`;
    }
  });
  return [`${sentence}:`, ...lines].join("\n");
}

/** Lines for `.rocketmq-iac.yaml` that state what plain Terraform cannot say about an instance, topic or group. */
export function factLines(subject: Subject, fact: string, section?: "existingTopics"): string {
  const instance = subject.instance ?? subject;
  const head = ["instances:", `  ${literal(instance.resource?.address ?? instance.name)}:`];
  if (subject === instance) return [...head, `    ${fact}`].join("\n");
  const list = section ?? (subject.kind === "topic" ? "topics" : "consumerGroups");
  return [...head, `    ${list}:`, `      ${literal(subject.name)}: { ${fact} }`].join("\n");
}
