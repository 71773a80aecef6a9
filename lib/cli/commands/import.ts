import { adopt, type AdoptionMethod } from "../../adopt/adopt";
import { only } from "../../support/collections";
import { InputError } from "../../support/input-error";
import { named } from "../../support/words";
import { disk } from "../../io/files";
import { yaml } from "../../io/lazy-modules";
import { load } from "../../inputs/load";
import { choiceOption, outputOption, type DefineCommand } from "../options";
import { emit, EXIT } from "../output";
import { print } from "../streams";

const SCHEMA_HINT = "# yaml-language-server: $schema=node_modules/rocketmq-iac/schemas/manifest.schema.json\n";

function importCommand(stateFile: string, { by, output }: { by: AdoptionMethod; output?: string }): number {
  const input = only(load(stateFile));
  if (input?.kind !== "state")
    throw new InputError(disk.label(stateFile), "it is not one state; run: terraform state pull > state.json");
  if (output !== undefined && output !== "-" && disk.kindOf(output))
    throw new InputError(disk.label(output), "it exists, and is not overwritten");
  const { manifest, others, variables } = adopt(input, by);
  emit(SCHEMA_HINT + yaml().dump(manifest, { noRefs: true, lineWidth: -1 }), output);
  const listed = (noun: string, names: readonly string[]): string =>
    named(
      noun,
      names.map((name) => ({ name })),
    );
  const notes = [
    variables.length > 0 && `No secret was copied: give ${listed("variable", variables)} the deployed values.`,
    others.length > 0 &&
      by === "moved" &&
      `The state also holds ${listed("resource", others)}. Keep their configuration beside the synthesized file, or Terraform destroys them.`,
  ];
  for (const note of notes) if (note) print("stderr", `${note}\n`);
  return EXIT.clean;
}

export const defineImport: DefineCommand = (program, run) => {
  program
    .command("import")
    .description("write a manifest that adopts the RocketMQ resources in a state")
    .argument("<state>", "a state, from `terraform state pull`")
    .addOption(choiceOption("--by <blocks>", "moved keeps this state; import starts a new one", ["moved", "import"]))
    .addOption(outputOption())
    .action(run(importCommand));
};
