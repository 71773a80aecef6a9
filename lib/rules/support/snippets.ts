// Help whose first line is a sentence that ends in a colon, and whose other lines can be pasted.
import { languageOf, type Language } from "../../analysis/language";
import { keyOf } from "../../model/address";
import type { Subject } from "../../model/topology";
import { describe } from "../../support/words";
import { argumentLines, type Syntax } from "./terraform-snippets";

type Literal = string | number | boolean | readonly string[];

/** The placeholder for a reason that only the user knows. */
export const SAY_WHY = "say why";

export function withSnippet(sentence: string, lines: readonly string[]): string {
  return `${sentence}:\n${lines.join("\n")}`;
}

/** Valid in both TypeScript and YAML, whatever the text holds. */
export function literal(value: Literal): string {
  return typeof value === "object" ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);
}

export function isTerraform(language: Language): language is Syntax {
  return language === "hcl" || language === "json";
}

function propLine(language: Language, prop: string, value: Literal): string {
  return `${prop}: ${literal(value)}${language === "constructs" ? "," : ""}`;
}

/** Sets arguments of the subject. Constructs and manifests spell the provider's names in camel case. */
export function helpToSet(subject: Subject, sentence: string, values: Readonly<Record<string, Literal>>): string {
  const language = languageOf(subject);
  if (isTerraform(language)) return withSnippet(sentence, argumentLines(language, values));
  const propOf = (argument: string): string => argument.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
  const lines = Object.entries(values).map(([argument, value]) => propLine(language, propOf(argument), value));
  return withSnippet(sentence, lines);
}

/** A comment is read only from source, and holds for every instance of its block. */
export function takesComments(subject: Subject): boolean {
  const isOneBlock = subject.resource !== undefined && keyOf(subject.address) === "";
  return isOneBlock && subject.stack?.kind === "configuration" && languageOf(subject) === "hcl";
}

export function commentLine(prop: string, value: Literal): string {
  return `# rocketmq-iac: { ${prop}: ${literal(value)} }`;
}

/** Declares what plain Terraform has no argument for, about a topic or a group. */
export function helpToDeclare(subject: Subject, sentence: string, prop: string, value: Literal): string {
  const language = languageOf(subject);
  const place = `${sentence}, in ${describe(subject)}`;
  if (!isTerraform(language)) return withSnippet(place, [propLine(language, prop, value)]);
  if (takesComments(subject)) return withSnippet(place, [commentLine(prop, value)]);
  const { instance, kind, name, resource } = subject;
  const topicList = resource ? "topics" : "existingTopics";
  return withSnippet(`${sentence}, in .rocketmq-iac.yaml`, [
    "instances:",
    `  ${literal(instance?.name ?? "")}:`,
    `    ${kind === "topic" ? topicList : "consumerGroups"}:`,
    `      ${literal(name)}: { ${prop}: ${literal(value)} }`,
  ]);
}
