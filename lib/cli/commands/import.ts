import { Option } from "commander";
import { adopt } from "../../adopt/adopt";
import type { AdoptionMethod } from "../../adopt/manifest-writer";
import { asYaml } from "../../adopt/check-manifest";
import { liveInput } from "../../check/live/judge-live";
import { loadSettings, type SettingsOptions } from "../../check/settings";
import type { StateInput } from "../../inputs/input";
import { load } from "../../inputs/load";
import { disk } from "../../io/files";
import { isLivePath, parseLivePath } from "../../live/location";
import { readInstance } from "../../live/read-instance";
import type { Finding } from "../../model/finding";
import { printable } from "../../report/common";
import { only } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { showProgress } from "../live-options";
import { configOption, outputOption, type DefineCommand } from "../options";
import { emit, EXIT } from "../output";
import { print } from "../streams";

const SCHEMA_HINT = "# yaml-language-server: $schema=node_modules/rocketmq-iac/schemas/manifest.schema.json\n";

interface ImportFlags extends SettingsOptions {
  readonly by?: AdoptionMethod;
  readonly output?: string;
}

async function readSource(source: string): Promise<StateInput> {
  if (isLivePath(source))
    return liveInput(await readInstance(parseLivePath(source), true, { onProgress: showProgress }));
  const input = only(load(source));
  if (input?.kind === "state") return input;
  throw new InputError(disk.label(source), "it is not a single state; run: terraform state pull > state.json");
}

function refusalOf(errors: readonly Finding[], method: AdoptionMethod): string[] {
  const otherWay = method === "moved" ? ", or use --by import, which can leave such resources out" : "";
  return [
    "Nothing was written, since `check` would refuse the manifest:",
    ...errors.map(({ rule, message }) => `  ${rule}: ${message}`),
    `Fix what is deployed and import again${otherWay}.`,
  ];
}

function printLines(lines: readonly string[]): void {
  for (const line of lines) print("stderr", `${printable(line)}\n`);
}

async function importCommand(source: string, flags: ImportFlags): Promise<number> {
  const { output, by: method = isLivePath(source) ? "import" : "moved" } = flags;
  if (isLivePath(source) && method === "moved") {
    throw new InputError(source, "the service has no state to move from; leave out --by");
  }
  if (output !== undefined && output !== "-" && disk.kindOf(output)) {
    throw new InputError(disk.label(output), "it already exists, and is not overwritten; choose another --output");
  }
  const settings = loadSettings(flags);
  const { manifest, notes, errors } = adopt(await readSource(source), method, settings);
  if (errors.length > 0) {
    printLines(refusalOf(errors, method));
    return EXIT.errors;
  }
  emit(SCHEMA_HINT + asYaml(manifest), output);
  printLines(notes);
  return EXIT.clean;
}

export const defineImport: DefineCommand = (program, run) => {
  const by = new Option(
    "--by <blocks>",
    "moved blocks keep the state; import blocks start a new one (default: moved for a state, import for the service)",
  );
  program
    .command("import")
    .description("write a manifest that adopts the RocketMQ resources in a state or on the service")
    .argument("<source>", "a state from `terraform state pull`, or live:REGION/INSTANCE_ID")
    .addOption(by.choices(["moved", "import"]))
    .addOption(outputOption())
    .addOption(configOption())
    .action(run(importCommand));
};
