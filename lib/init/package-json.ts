import { disk, readText } from "../io/files";
import { parseJson } from "../io/json";
import { jsoncParser } from "../io/lazy-modules";
import { isRecord, own, stringOf, type Values } from "../model/values";
import { InputError } from "../support/input-error";

export const PACKAGE_NAME = "rocketmq-iac";

const NPM_PLACEHOLDER_TEST = 'echo "Error: no test specified" && exit 1';
const DEPENDENCY_SECTIONS = ["dependencies", "devDependencies"] as const;

export type PackageAdditions = Partial<
  Record<"scripts" | (typeof DEPENDENCY_SECTIONS)[number], Readonly<Record<string, string>>>
>;

function parsePackageJson(file: string, text: string): Values {
  const [document] = parseJson(disk.label(file), text);
  if (!isRecord(document)) throw new InputError(disk.label(file), "it is not a JSON object");
  return document;
}

/** A file that does not exist counts as empty. */
export function readPackageJson(file: string): Values {
  return disk.kindOf(file) ? parsePackageJson(file, readText(disk, file)) : {};
}

/** Where a project takes a package from, if it depends on it. */
export function sourceIn(project: Values, name = PACKAGE_NAME): string | undefined {
  return DEPENDENCY_SECTIONS.map((section) => stringOf(own(project[section], name))).find(Boolean);
}

function alreadyHas(project: Values, section: string, name: string): boolean {
  if (section !== "scripts") return sourceIn(project, name) !== undefined;
  const script = own(project.scripts, name);
  return script !== undefined && script !== NPM_PLACEHOLDER_TEST;
}

/** The scripts that the project has with another command, and so keeps. */
export function keptScripts(project: Values, { scripts = {} }: PackageAdditions): [name: string, command: string][] {
  return Object.entries(scripts).filter(
    ([name, command]) => alreadyHas(project, "scripts", name) && own(project.scripts, name) !== command,
  );
}

/** The text of a package.json with the scripts and dependencies that it lacks, in its own indentation. */
export function withAdditions(file: string, text: string, additions: PackageAdditions): string {
  const { applyEdits, modify } = jsoncParser();
  const project = parsePackageJson(file, text);
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length };
  let edited = text;
  for (const [section, entries] of Object.entries(additions)) {
    if (section in project && !isRecord(project[section])) {
      throw new InputError(disk.label(file), `its ${section} is not an object`);
    }
    for (const [name, value] of Object.entries(entries)) {
      if (alreadyHas(project, section, name)) continue;
      edited = applyEdits(edited, modify(edited, [section, name], value, { formattingOptions }));
    }
  }
  return edited;
}
