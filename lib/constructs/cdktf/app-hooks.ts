import type { Severity } from "../../model/rule";
import { AnnotationMetadataEntryType, type App, type TerraformStack } from "./framework";
import { HookError, wrapMethod } from "./hooks";

/** What this library does when an app is synthesized. */
export interface AppExtension {
  /** Wraps the whole of synthesis. */
  synthesize(synth: () => void): void;
  /** Runs after every stack is written, even with `skipValidation`. */
  finish(writeManifest: () => void): void;
}

/** CDKTF has no hook that runs after all stacks are written, so the writing of its manifest is wrapped. */
export function hookIntoApp(app: App, extension: AppExtension): void {
  let hasFinished = false;
  wrapMethod(app, "synth", (synth) => {
    hasFinished = false;
    extension.synthesize(synth);
    if (!hasFinished) throw new HookError("synthesis did not call the manifest's writeToFile");
  });
  wrapMethod(app.manifest, "writeToFile", (writeManifest) => {
    hasFinished = true;
    extension.finish(writeManifest);
  });
}

/** Whether the CDKTF CLI runs the app. It then reads errors from the manifest. */
export function isUnderCli(): boolean {
  return process.env.CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS !== undefined;
}

/** The CLI prints the manifest's annotations with no stack trace, and refuses on an error even with `--skip-synth`. */
export function annotate(app: App, stack: TerraformStack, severity: Severity, message: string): void {
  const levels = {
    error: AnnotationMetadataEntryType.ERROR,
    warning: AnnotationMetadataEntryType.WARN,
    note: AnnotationMetadataEntryType.INFO,
  };
  app.manifest.forStack(stack).annotations.push({ constructPath: stack.node.path, level: levels[severity], message });
}
