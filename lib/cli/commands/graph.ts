import { diagramOf } from "../../report/diagram";
import { formatDot } from "../../report/dot";
import { formatMermaid } from "../../report/mermaid";
import { judgePathsLive, type LiveCheckOptions } from "../../review-live";
import { pathsAndOptions } from "../default-paths";
import { liveOption } from "../live-options";
import {
  againstOption,
  choiceOption,
  configOption,
  firstDeployOption,
  outputOption,
  PATHS_HELP,
  type DefineCommand,
} from "../options";
import { emit, EXIT } from "../output";
import { varFileOption, varOption } from "../variable-options";

interface GraphFlags extends LiveCheckOptions {
  readonly format: "mermaid" | "dot";
  readonly output?: string;
}

async function graphCommand(paths: readonly string[], flags: GraphFlags): Promise<number> {
  const { change, report } = await judgePathsLive(...pathsAndOptions(paths, flags));
  const diagram = diagramOf(change, report.findings);
  emit(flags.format === "dot" ? formatDot(diagram) : formatMermaid(diagram), flags.output);
  return EXIT.clean;
}

export const defineGraph: DefineCommand = (program, run) => {
  program
    .command("graph")
    .description("draw producers, topics, groups and dead letters, and mark the findings")
    .argument("[paths...]", PATHS_HELP)
    .addOption(choiceOption("--format <name>", "the diagram's syntax", ["mermaid", "dot"]))
    .addOption(outputOption())
    .addOption(againstOption())
    .addOption(firstDeployOption())
    .addOption(liveOption())
    .addOption(varFileOption())
    .addOption(varOption())
    .addOption(configOption())
    .action(run(graphCommand));
};
