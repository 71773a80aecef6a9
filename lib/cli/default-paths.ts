import { APP_OUTPUT } from "../inputs/run-app";
import { disk } from "../io/files";
import { MANIFEST_NAMES } from "../model/config";
import type { LiveCheckOptions } from "../review-live";
import { showProgress } from "./live-options";

/** What a command checks, and how. With no path, that is the app or the manifest here, or else every root below. */
export function pathsAndOptions(
  paths: readonly string[],
  flags: LiveCheckOptions,
): [paths: readonly string[], options: LiveCheckOptions] {
  const options = { ...flags, calls: { onProgress: showProgress } };
  if (paths.length > 0) return [paths, options];
  const here = [APP_OUTPUT, ...MANIFEST_NAMES].find((each) => disk.kindOf(each));
  return here === undefined ? [["."], { ...options, recursive: true }] : [[here], options];
}
