import type { IConstruct } from "constructs";
import { judge } from "../check/judge";
import { loadSettings, type SettingsOptions } from "../check/settings";
import type { Finding, Report } from "../model/finding";
import type { ConfigurationInput } from "../inputs/input";
import { loadBaselines } from "../inputs/baseline/load-baselines";
import { pairInputs, unplaced } from "../inputs/baseline/pair-inputs";
import type { Pair } from "../inputs/pairing";
import type { Config } from "../model/config";
import type { Values } from "../model/values";
import { approvalsFor, protect } from "../render/protection";
import { RULE_HELP } from "../rules";
import { only } from "../support/collections";
import { didYouMean, quote } from "../support/words";
import { formatFindings } from "../report/text";
import { App, TerraformStack, Testing } from "./cdktf/framework";
import { stacksIn } from "./cdktf/tree";
import { renderInput } from "./stack-input";

export interface CheckStackOptions extends SettingsOptions {
  /** What is deployed: an earlier version of the stack or app, or the path of a state. */
  readonly against?: IConstruct | string;
  /** The stacks that have never been deployed, where `against` does not show that. */
  readonly firstDeploy?: readonly string[];
}

/** The rules that `checkStack` has run, with any of the user's own. */
const loadedRuleIds = new Set<string>();

/** The whole app is rendered, since a stack's topics and instance may be in others. */
function render(construct: IConstruct, config: Config): ConfigurationInput[] {
  const stacks = stacksIn(App.of(construct));
  for (const stack of stacks) stack.prepareStack();
  // `Testing.synth` is the only public way to run a stack's aspects.
  for (const stack of stacks) Testing.synth(stack);
  return stacks.map((stack) =>
    renderInput(stack, protect(stack.toTerraform() as Values, { approvals: approvalsFor(config, stack.node.id) })),
  );
}

function pairsOf(stacks: readonly ConfigurationInput[], { against, firstDeploy }: CheckStackOptions): Pair[] {
  const inputs = unplaced(stacks);
  if (typeof against === "string") return pairInputs(inputs, loadBaselines([against]), firstDeploy);
  const baselines = unplaced(against ? render(against, {}) : []);
  const [after, before] = [only(inputs)?.input, only(baselines)?.input];
  // A test may give its two versions of one stack different ids.
  return after && before ? [{ after, before }] : pairInputs(inputs, baselines, firstDeploy);
}

/** Runs the validator on a stack, or on a whole app, in memory. It reads no backend, and no configuration unless given one. */
export function checkStack(
  stackOrApp: IConstruct,
  { against, firstDeploy, config = false, ...options }: CheckStackOptions = {},
): Report {
  const settings = loadSettings({ ...options, config });
  const { report } = judge(pairsOf(render(stackOrApp, settings.config), { against, firstDeploy }), settings);
  for (const { id } of settings.rules) loadedRuleIds.add(id);
  if (App.isApp(stackOrApp)) return report;
  const { id } = TerraformStack.of(stackOrApp).node;
  const ofStack = <T extends { stack?: string }>(entries: readonly T[]): T[] =>
    entries.filter(({ stack = id }) => stack === id);
  return {
    ...report,
    findings: ofStack(report.findings),
    waived: ofStack(report.waived),
    unchecked: ofStack(report.unchecked),
    stacks: report.stacks.filter(({ name }) => name === id),
  };
}

interface MatcherResult {
  readonly pass: boolean;
  message(): string;
}

/** With a mistyped id, `not.toHaveFinding` would always pass. */
function assertRuleExists(rule: string, received: IConstruct | Report): void {
  const reported = "findings" in received ? [...received.findings, ...received.waived].map((each) => each.rule) : [];
  const ids = [...RULE_HELP.map(({ id }) => id), ...loadedRuleIds, ...reported];
  if (!ids.includes(rule)) throw new Error(`toHaveFinding: ${didYouMean(rule, ids)}there is no rule ${quote(rule)}`);
}

function verdict(
  received: IConstruct | Report,
  expectation: string,
  passes: (findings: readonly Finding[]) => boolean,
): MatcherResult {
  const { findings } = "findings" in received ? received : checkStack(received);
  const pass = passes(findings);
  return {
    pass,
    message: () =>
      `expected ${pass ? "anything but " : ""}${expectation}, and found:\n\n${formatFindings(findings) || "no findings"}`,
  };
}

/** For `expect.extend`. Each takes a stack, an app, or a report from `checkStack`. */
export const rocketMqMatchers = {
  toPassRocketMqCheck(received: IConstruct | Report): MatcherResult {
    return verdict(received, "no errors or warnings", (findings) =>
      findings.every(({ severity }) => severity === "note"),
    );
  },
  toHaveFinding(received: IConstruct | Report, rule: string, about?: string): MatcherResult {
    assertRuleExists(rule, received);
    const isAbout = ({ resource, construct, message }: Finding): boolean =>
      about === undefined || resource === about || construct === about || /"(.*?)"/.exec(message)?.[1] === about;
    const expectation = `a finding of ${rule}${about === undefined ? "" : ` about ${about}`}`;
    return verdict(received, expectation, (findings) =>
      findings.some((finding) => finding.rule === rule && isAbout(finding)),
    );
  },
};

export interface RocketMqMatchers<Result> {
  /** It has no error and no warning. */
  toPassRocketMqCheck(): Result;
  /** It has a finding of the rule; with `about`, on the resource of that name, address or construct path. */
  toHaveFinding(rule: string, about?: string): Result;
}

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- it is how Jest's types are extended
  namespace jest {
    // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- it merges with Jest's own
    interface Matchers<R> extends RocketMqMatchers<R> {}
  }
}
