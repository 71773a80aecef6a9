import { judge } from "../check/judge";
import { loadSettings, type Settings } from "../check/settings";
import type { Approval } from "../model/traits";
import { approvalsFor } from "../render/protection";
import { TOOL } from "../report/common";
import { formatFindings } from "../report/text";
import { cached, lazy } from "../support/collections";
import { InputError } from "../support/input-error";
import { annotate, hookIntoApp, isUnderCli, type AppExtension } from "./cdktf/app-hooks";
import { App, type TerraformStack } from "./cdktf/framework";
import { HookError } from "./cdktf/hooks";
import { stacksIn } from "./cdktf/tree";
import { withoutTrace } from "./errors";
import { GuardedStack } from "./guarded-stack";
import { renderInput } from "./stack-input";
import { checkWrittenApp } from "./synthesis";

const guards = new WeakMap<App, Guard>();

/** Protects each stack of an app, and checks them all once they are written. */
class Guard implements AppExtension {
  private readonly stacks = new Map<TerraformStack, GuardedStack>();
  /** Defined during `app.synth()`. CDKTF too lists the stacks once, when it starts. */
  private synthesized: readonly TerraformStack[] | undefined;
  /** Defined during `app.synth()`. A unit test of one stack reads no configuration file. */
  private settings: (() => Settings) | undefined;

  constructor(private readonly app: App) {
    hookIntoApp(app, this);
  }

  guardStack(stack: TerraformStack): GuardedStack {
    return cached(this.stacks, stack, () => new GuardedStack(stack, () => this.configuredApprovals(stack)));
  }

  /** `Testing.synth(stack, true)` never reaches `finish`, so it gets a validation that reads no state. */
  addValidation(stack: TerraformStack): void {
    stack.node.addValidation({
      validate: () => {
        if (this.settings) return [];
        const { report } = judge([{ after: renderInput(stack) }], loadSettings({ config: false }));
        const errors = report.findings.filter(({ severity }) => severity === "error");
        return errors.length > 0 ? [formatFindings(errors)] : [];
      },
    });
  }

  synthesize(synth: () => void): void {
    this.settings = lazy(() => loadSettings());
    this.synthesized = stacksIn(this.app);
    for (const stack of this.synthesized) this.guardStack(stack).hooks.hasRun = false;
    try {
      synth();
    } finally {
      this.settings = undefined;
      this.synthesized = undefined;
    }
  }

  finish(writeManifest: () => void): void {
    const stacks = (this.synthesized ?? stacksIn(this.app)).map((stack) => {
      const hooks = this.stacks.get(stack)?.hooks;
      if (!hooks?.hasRun) throw new HookError(`stack ${stack.node.id} was written without its toTerraform method`);
      return { stack, hclAsJson: () => hooks.hclAsJson() };
    });
    const messages = checkWrittenApp(this.app, stacks, this.settings ?? loadSettings);
    for (const { stack, severity, text } of messages) annotate(this.app, stack, severity, `${TOOL}\n${text}\n`);
    writeManifest();
    if (isUnderCli()) return;
    for (const { text } of messages.filter(({ severity }) => severity !== "error")) process.stderr.write(`${text}\n\n`);
    const errors = messages.filter(({ severity }) => severity === "error").map(({ text }) => text);
    if (errors.length > 0) throw withoutTrace(`${TOOL} refuses this app\n\n${errors.join("\n\n")}\n`);
  }

  private configuredApprovals(stack: TerraformStack): Approval[] {
    try {
      return this.settings ? approvalsFor(this.settings().config, stack.node.id) : [];
    } catch (error) {
      // The check reports a configuration file that cannot be read.
      if (error instanceof InputError) return [];
      throw error;
    }
  }
}

/** @internal */
export function guardOf(app: App): Guard {
  return cached(guards, app, () => new Guard(app));
}

/** @internal Guards the stack's app, and protects this stack even when it is rendered alone, as in a unit test. */
export function guardStack(stack: TerraformStack): GuardedStack {
  return guardOf(App.of(stack)).guardStack(stack);
}

/**
 * Protects and checks the app at synthesis. Every construct of this library does so itself; call this in an app that
 * has none left, or that has only raw `alicloud_rocketmq_*` resources.
 */
export function guard(app: App): void {
  guardOf(app);
  stacksIn(app).forEach(guardStack);
}
