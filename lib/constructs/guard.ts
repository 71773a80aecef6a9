import { judge } from "../check/judge";
import { loadSettings } from "../check/settings";
import { cached } from "../support/collections";
import { TOOL } from "../report/common";
import { formatFindings } from "../report/text";
import { withoutTrace } from "./errors";
import { AnnotationMetadataEntryType, type App, type TerraformStack } from "./cdktf/framework";
import { renderInput } from "./stack-input";
import { checkWrittenApp } from "./synthesis";

const LEVELS = {
  error: AnnotationMetadataEntryType.ERROR,
  warning: AnnotationMetadataEntryType.WARN,
  note: AnnotationMetadataEntryType.INFO,
};

const guards = new WeakMap<App, Guard>();

class Guard {
  private isSynthesizing = false;

  constructor(private readonly app: App) {
    const synth = app.synth.bind(app);
    app.synth = () => {
      this.isSynthesizing = true;
      try {
        synth();
      } finally {
        this.isSynthesizing = false;
      }
    };
    // This runs after every stack is written, even with `skipValidation`.
    const writeManifest = app.manifest.writeToFile.bind(app.manifest);
    app.manifest.writeToFile = () => this.finish(writeManifest);
  }

  /** `Testing.synth(stack, true)` never reaches the hook, so it gets a validation that reads no state or configuration. */
  validate(stack: TerraformStack): void {
    stack.node.addValidation({
      validate: () => {
        if (this.isSynthesizing) return [];
        const { report } = judge([{ after: renderInput(stack) }], loadSettings({ config: false }));
        const errors = report.findings.filter(({ severity }) => severity === "error");
        return errors.length > 0 ? [formatFindings(errors)] : [];
      },
    });
  }

  /** The CLI prints the manifest's annotations with no stack trace, and refuses on an error even with `--skip-synth`. */
  private finish(writeManifest: () => void): void {
    const isUnderCli = process.env.CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS !== undefined;
    const messages = checkWrittenApp(this.app, isUnderCli);
    for (const { stack, severity, text } of messages) {
      const annotation = { constructPath: stack.node.path, level: LEVELS[severity], message: `${TOOL}\n${text}\n` };
      this.app.manifest.forStack(stack).annotations.push(annotation);
    }
    writeManifest();
    if (isUnderCli) return;
    for (const { text } of messages.filter(({ severity }) => severity !== "error")) process.stderr.write(`${text}\n\n`);
    const errors = messages.filter(({ severity }) => severity === "error").map(({ text }) => text);
    if (errors.length > 0) throw withoutTrace(`${TOOL} refuses this app\n\n${errors.join("\n\n")}\n`);
  }
}

/** @internal */
export function guardOf(app: App): Guard {
  return cached(guards, app, () => new Guard(app));
}

/**
 * Checks the app at synthesis. Every construct of this library does so itself; call this in an app that has none
 * left, or that has only raw `alicloud_rocketmq_*` resources.
 */
export function guard(app: App): void {
  guardOf(app);
}
