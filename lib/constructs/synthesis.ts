import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { StackFolder } from "../inputs/baseline/backend";
import { judge } from "../check/judge";
import { applyBlockerOf } from "../check/apply-blocker";
import type { Settings } from "../check/settings";
import { groupBy } from "../support/collections";
import type { Finding, Report } from "../model/finding";
import { InputError } from "../support/input-error";
import { DATA } from "../model/resource-types";
import type { Severity } from "../model/rule";
import { recordOf, type Values } from "../model/values";
import { SOURCE_MAP_FILE, formatSourceMap } from "../inputs/source-map";
import { disk, displayPath, readText } from "../io/files";
import { jsonLocator, withFilesBeside } from "../inputs/configuration-input";
import { hclDocument } from "../render/hcl";
import { asJson } from "../report/common";
import { formatFindings, formatUnchecked } from "../report/text";
import { rulesThatNeed } from "../rules";
import { compareWithDeployed } from "./deployed";
import type { App, TerraformStack } from "./cdktf/framework";
import { sourceMapOf } from "./source-map-entries";
import { isUnderCli } from "./cdktf/app-hooks";
import { inputOf } from "./stack-input";

export interface StackMessage {
  readonly stack: TerraformStack;
  readonly severity: Severity;
  readonly text: string;
}

export interface SynthesizedStack {
  readonly stack: TerraformStack;
  /** The JSON form of what its HCL holds. */
  hclAsJson(): Values;
}

interface WrittenStack extends StackFolder {
  readonly stack: TerraformStack;
  readonly file: string;
  readonly document: Values;
}

const REFUSAL_HELP = `One refusal stops every cdktf command, for every stack. To get past it:
  ROCKETMQ_IAC_STACKS=a,b            report findings only in these stacks; the others cannot then be applied
  ROCKETMQ_IAC_BASELINE=PATH|none    compare with this state or cdktf.out, or with nothing
  terraform apply -refresh-only      fix a state that a change in the console left stale`;

/** Reads the file that CDKTF wrote, which is cheaper than rendering again. Under `--hcl` there is none to read. */
function readWritten(app: App, synthesized: SynthesizedStack): WrittenStack {
  const { stack } = synthesized;
  const { synthesizedStackPath, workingDirectory } = app.manifest.forStack(stack);
  const file = path.join(app.outdir, synthesizedStackPath);
  const folder = path.join(app.outdir, workingDirectory);
  const text = file.endsWith(".json") ? readText(disk, file) : undefined;
  const document = (text === undefined ? synthesized.hclAsJson() : JSON.parse(text)) as Values;
  const sourceMap = sourceMapOf(stack, folder);
  if (sourceMap.length > 0) writeFileSync(path.join(folder, SOURCE_MAP_FILE), formatSourceMap(sourceMap));
  else rmSync(path.join(folder, SOURCE_MAP_FILE), { force: true });
  const fallback = text === undefined ? undefined : jsonLocator(displayPath(file), document, text);
  return {
    stack,
    file,
    folder,
    document,
    input: withFilesBeside(inputOf(stack, { file: displayPath(file), document, folder, sourceMap, fallback }), file),
  };
}

function blockApply({ file, document }: WrittenStack, reason: string): void {
  const addition = applyBlockerOf(reason);
  if (!file.endsWith(".json")) return appendFileSync(file, hclDocument(addition));
  const resource = recordOf(document.resource);
  const data = { ...recordOf(resource[DATA]), ...addition.resource[DATA] };
  writeFileSync(file, asJson({ ...document, resource: { ...resource, [DATA]: data } }));
}

function textsOf(findings: readonly Finding[], unchecked: Report["unchecked"]): [Severity, string][] {
  const withSeverity = (severity: Severity): string =>
    formatFindings(findings.filter((finding) => finding.severity === severity));
  const isChangeRefused = findings.some(
    ({ rule, severity }) => severity === "error" && rulesThatNeed("change").includes(rule),
  );
  const paragraphs = (...parts: string[]): string => parts.filter(Boolean).join("\n\n");
  return [
    ["note", paragraphs(withSeverity("note"), formatUnchecked(unchecked))],
    ["warning", withSeverity("warning")],
    ["error", paragraphs(withSeverity("error"), isChangeRefused ? REFUSAL_HELP : "")],
  ];
}

function messagesFor(written: readonly WrittenStack[], settings: Settings): StackMessage[] {
  const { pairs, blocked, leftOut } = compareWithDeployed(written, isUnderCli());
  const { report } = judge(pairs, settings);
  const firstChosen = written.find(({ input }) => !leftOut.has(input.name))?.input.name;
  const stackToReportIn = ({ stack }: { stack?: string }): string | undefined => stack ?? firstChosen;
  const findings = groupBy(report.findings, stackToReportIn);
  const unchecked = groupBy(report.unchecked, stackToReportIn);
  return written.flatMap((each) => {
    const { name } = each.input;
    const texts = leftOut.has(name) ? [] : textsOf(findings.get(name) ?? [], unchecked.get(name) ?? []);
    const reason = blocked.get(name);
    if (reason !== undefined) {
      blockApply(each, reason);
      texts.unshift(["warning", `Terraform will refuse to apply this stack: ${reason}.`]);
    }
    return texts.filter(([, text]) => text).map(([severity, text]) => ({ stack: each.stack, severity, text }));
  });
}

/** Checks an app whose stacks have been written, against what is deployed. */
export function checkWrittenApp(
  app: App,
  stacks: readonly SynthesizedStack[],
  settings: () => Settings,
): StackMessage[] {
  const written = stacks.map((stack) => readWritten(app, stack));
  try {
    return messagesFor(written, settings());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [first] = written;
    return first ? [{ stack: first.stack, severity: "error", text: `could not check: ${error.message}` }] : [];
  }
}
