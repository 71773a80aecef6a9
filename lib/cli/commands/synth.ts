import path from "node:path";
import { judgePaths, type CheckOptions } from "../../review";
import { hasErrors } from "../../model/finding";
import { InputError } from "../../support/input-error";
import { SOURCE_MAP_FILE, formatSourceMap, relativeFile, type SourceMapEntry } from "../../inputs/source-map";
import { disk, readText } from "../../io/files";
import { asJson, TOOL } from "../../report/common";
import { formatText } from "../../report/text";
import { againstOption, configOption, type DefineCommand } from "../options";
import { emit, EXIT, formatOptions, writeFiles } from "../output";

const MARK = `Written by ${TOOL} synth. Edit the manifest, not this file.`;

function synthCommand(manifestFile: string, flags: CheckOptions & { out: string }): number {
  const { pairs, report } = judgePaths(manifestFile, flags);
  const input = pairs[0]?.after;
  if (input?.kind !== "configuration" || !input.manifest)
    throw new InputError(disk.label(manifestFile), "it is not a manifest");
  const file = path.join(flags.out, "main.tf.json");
  if (disk.kindOf(file) && !readText(disk, file).includes(MARK)) {
    throw new InputError(disk.label(file), `${TOOL} did not write it, and will not overwrite it; choose another --out`);
  }
  emit(formatText(report, formatOptions()));
  if (hasErrors(report)) return EXIT.errors;

  const sites = input.manifest.addresses.flatMap((address): SourceMapEntry[] => {
    const position = input.locate?.(address);
    return position ? [[address, relativeFile(flags.out, position.file), position.line, position.column ?? 1]] : [];
  });
  writeFiles(
    new Map([
      [file, asJson({ "//": MARK, ...input.configuration.documents[0] })],
      [path.join(flags.out, SOURCE_MAP_FILE), formatSourceMap(sites)],
    ]),
  );
  emit(`Wrote ${disk.label(file)}.\n`);
  return EXIT.clean;
}

export const defineSynth: DefineCommand = (program, run) => {
  program
    .command("synth")
    .description("check a manifest, and write it as Terraform JSON")
    .argument("<manifest>", "a manifest in YAML or JSON")
    .option("--out <folder>", "where to write main.tf.json", "rocketmq.out")
    .addOption(againstOption())
    .addOption(configOption())
    .action(run(synthCommand));
};
