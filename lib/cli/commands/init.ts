import { Option } from "commander";
import path from "node:path";
import { sourceFor } from "../../init/installation";
import { SetUp } from "../../init/set-up";
import { TEMPLATE_NAMES, templateNamed, type TemplateName } from "../../init/templates";
import { disk } from "../../io/files";
import { printable } from "../../report/common";
import { InputError } from "../../support/input-error";
import { joined } from "../../support/words";
import type { DefineCommand } from "../options";
import { writeFiles } from "../../io/write-files";
import { EXIT } from "../output";
import { ask, print } from "../streams";

/** How many levels of folders are searched for Terraform files. */
const SEARCH_DEPTH = 3;

function hasTerraformFiles(folder: string, depth = SEARCH_DEPTH): boolean {
  if (depth < 0 || disk.kindOf(folder) !== "folder") return false;
  const names = disk
    .list(folder)
    .filter((name) => !name.startsWith(".") && name !== "node_modules" && name !== "cdktf.out");
  return names.some((name) => /\.(tf|tofu)$/.test(name) || hasTerraformFiles(path.join(folder, name), depth - 1));
}

async function chooseTemplate(folder: string): Promise<TemplateName> {
  const suggested = hasTerraformFiles(folder) ? "terraform" : "cdktf";
  if (!process.stdin.isTTY || !process.stdout.isTTY) return suggested;
  for (const name of TEMPLATE_NAMES) print("stdout", `  ${name.padEnd(10)} ${templateNamed(name).summary}\n`);
  for (;;) {
    const answer = await ask(`Which template? [${suggested}] `);
    if (answer === undefined) throw new InputError("init", "it was stopped, and nothing was written");
    const chosen = TEMPLATE_NAMES.find((name) => name === (answer.trim().toLowerCase() || suggested));
    if (chosen) return chosen;
    print("stdout", `Type ${joined(TEMPLATE_NAMES, "or")}.\n`);
  }
}

async function initCommand(folder: string, flags: { template?: TemplateName; from?: string }): Promise<number> {
  const template = templateNamed(flags.template ?? (await chooseTemplate(folder)));
  const { files, messages, nextSteps } = new SetUp(path.resolve(folder), template, sourceFor(folder, flags.from));
  writeFiles(files);
  const place = path.relative(".", folder) === "" ? "" : `, in ${disk.label(folder)}`;
  const lines = [...messages, "", `Next${place}:`, ...nextSteps.map((step) => `  ${step}`)];
  print("stdout", `${lines.join("\n").split("\n").map(printable).join("\n")}\n`);
  return EXIT.clean;
}

export const defineInit: DefineCommand = (program, run) => {
  const template = new Option(
    "--template <name>",
    "what to set up (default: ask; with no terminal, terraform if there are .tf files, or else cdktf)",
  );
  program
    .command("init")
    .description("start a project, or add the checks to a Terraform repository")
    .argument("[folder]", "the project's folder", ".")
    .addOption(template.choices(TEMPLATE_NAMES))
    .option("--from <source>", "the git URL or tarball of this package (default: where it was installed from)")
    .action(run(initCommand));
};
