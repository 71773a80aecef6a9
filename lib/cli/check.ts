import { review, type CheckOptions } from "../review";
import { hasErrors } from "../model/finding";
import { InputError } from "../support/input-error";
import { disk } from "../io/files";
import { formatReview, type Format } from "../report/formats";
import { emit, EXIT, formatOptions } from "./output";

const USUAL_PATHS = ["cdktf.out", "rocketmq.yaml", "rocketmq.yml"];

export interface CheckFlags extends CheckOptions {
  readonly format: Format;
  readonly output?: string;
}

export function orUsualPath(paths: readonly string[]): readonly string[] {
  const found = paths.length > 0 ? paths : USUAL_PATHS.filter((each) => disk.kindOf(each)).slice(0, 1);
  if (found.length === 0)
    throw new InputError(
      ".",
      "it has no cdktf.out or rocketmq.yaml; name a manifest, Terraform JSON, a plan or a state",
    );
  return found;
}

export function checkCommand(paths: readonly string[], flags: CheckFlags): number {
  const result = review(orUsualPath(paths), flags);
  emit(formatReview(result, flags.format, formatOptions(flags.output)), flags.output);
  return hasErrors(result.report) ? EXIT.errors : EXIT.clean;
}
