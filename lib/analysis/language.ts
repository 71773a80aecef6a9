import { METADATA_ADDRESS } from "../model/metadata";
import type { Position } from "../model/position";
import type { Stack } from "../model/resource";
import { INSTANCE } from "../model/resource-types";
import type { Subject } from "../model/topology";
import { cached } from "../support/collections";

/** What the user writes: TypeScript with our constructs, a manifest, or plain Terraform in one of its two syntaxes. */
export type Language = "constructs" | "manifest" | "hcl" | "json";

/** One piece of help for each language. Terraform JSON gets the help for HCL unless it has its own. */
export interface HelpByLanguage {
  readonly constructs: string;
  readonly manifest: string;
  readonly hcl: string;
  readonly json?: string;
}

const LANGUAGE_OF_FILE: readonly [RegExp, Language][] = [
  [/\.[cm]?[jt]sx?$/, "constructs"],
  [/\.ya?ml$/, "manifest"],
  [/\.(tf|tofu|tfvars|tfvars\.json)$/, "hcl"],
];

const stackLanguages = new WeakMap<Stack, Language>();

function languageAt(position: Position | undefined): Language | undefined {
  return position && LANGUAGE_OF_FILE.find(([pattern]) => pattern.test(position.file))?.[1];
}

function findStackLanguage(stack: Stack): Language {
  const declared = stack.resources.filter((resource) => resource.after && resource.address !== METADATA_ADDRESS);
  const sample = declared.find((resource) => resource.type === INSTANCE) ?? declared[0];
  const position = stack.locate?.(sample?.address ?? METADATA_ADDRESS);
  const located = languageAt(position) ?? languageAt({ file: stack.file, line: 1 });
  if (located) return located;
  const isOurOutput = stack.resources.some((resource) => resource.address === METADATA_ADDRESS && resource.after);
  if (stack.kind !== "configuration") return isOurOutput ? "constructs" : "hcl";
  // CDKTF notes a construct on every resource that it writes.
  if (isOurOutput) return position?.construct === undefined ? "manifest" : "constructs";
  return position ? "json" : "hcl";
}

export function languageOfStack(stack: Stack | undefined): Language {
  return stack ? cached(stackLanguages, stack, () => findStackLanguage(stack)) : "hcl";
}

/** The language of the file that declares the subject, or else that of its stack. One stack can mix several. */
export function languageOf({ stack, address }: Pick<Subject, "stack" | "address">): Language {
  return languageAt(stack?.locate?.(address)) ?? languageOfStack(stack);
}

/** Whether its block is in a module that `terraform init` downloaded, which the user cannot edit. */
export function isInDownloadedModule({ stack, address }: Pick<Subject, "stack" | "address">): boolean {
  const position = stack?.locate?.(address);
  return (position?.related ?? position)?.file.includes(".terraform/modules/") ?? false;
}

/** Picks the help that the subject's author can paste. Its first line is a sentence, and any further lines are code. */
export function helpFor(subject: Pick<Subject, "stack" | "address">, help: HelpByLanguage): string {
  return help[languageOf(subject)] ?? help.hcl;
}
