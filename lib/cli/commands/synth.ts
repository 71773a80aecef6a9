import path from "node:path";
import { assertSynthCanWrite, SYNTH_FILE, SYNTH_FOLDER, writeSynthFiles } from "../../inputs/synth-files";
import { disk } from "../../io/files";
import { hasErrors } from "../../model/finding";
import { formatText } from "../../report/text";
import { judgePaths, type CheckOptions } from "../../review";
import { InputError } from "../../support/input-error";
import { againstOption, configOption, firstDeployOption, type DefineCommand } from "../options";
import { emit, EXIT, formatOptions } from "../output";
import { varFileOption, varOption } from "../variable-options";

function synthCommand(manifestFile: string, flags: CheckOptions & { out: string }): number {
  const { pairs, report } = judgePaths(manifestFile, { ...flags, outputFile: path.join(flags.out, SYNTH_FILE) });
  const input = pairs[0]?.after;
  if (input?.kind !== "configuration" || !input.manifest)
    throw new InputError(disk.label(manifestFile), "it is not a manifest");
  assertSynthCanWrite(flags.out);
  emit(formatText(report, formatOptions()));
  if (hasErrors(report)) return EXIT.errors;
  const file = writeSynthFiles(input, input.configuration.documents[0] ?? {}, flags.out);
  emit(`Wrote ${disk.label(file)}.\n`);
  return EXIT.clean;
}

export const defineSynth: DefineCommand = (program, run) => {
  program
    .command("synth")
    .description("check a manifest, and write it as Terraform JSON")
    .argument("<manifest>", "a manifest in YAML or JSON")
    .option("--out <folder>", "where to write main.tf.json", SYNTH_FOLDER)
    .addOption(againstOption())
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(firstDeployOption())
    .addOption(configOption())
    .action(run(synthCommand));
};
