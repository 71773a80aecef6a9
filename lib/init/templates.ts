import path from "node:path";
import { devDependencies } from "../../package.json";
import { disk, readText } from "../io/files";
import { packageFolder } from "./installation";
import type { PackageAdditions } from "./package-json";

export const TEMPLATE_NAMES = ["cdktf", "cdktn", "manifest", "terraform"] as const;

export type TemplateName = (typeof TEMPLATE_NAMES)[number];

export interface Template {
  readonly summary: string;
  /** The content of its files, by name. */
  files(): Map<string, string>;
  /** Without these, the project gets no package.json. */
  readonly additions?: PackageAdditions;
  readonly ignored: readonly string[];
  readonly hasPreCommitHook: boolean;
  /** What to do next, given the words that run the command. */
  nextSteps(command: string): readonly string[];
}

/** A state holds secrets, so it does not belong in Git. */
const STATE_FILES = ["*.tfstate", "*.tfstate.*", ".terraform"];

function filesIn(name: string, edit = (text: string): string => text): Map<string, string> {
  const folder = path.join(packageFolder(), "templates", name);
  return new Map(disk.list(folder).map((file) => [file, edit(readText(disk, path.join(folder, file)))]));
}

function withCdktnImports(text: string): string {
  return text.replace('from "cdktf"', 'from "cdktn"').replace('from "rocketmq-iac"', 'from "rocketmq-iac/cdktn"');
}

function appTemplate(framework: "cdktf" | "cdktn", summary: string): Template {
  // The versions that this package is tested with.
  const { constructs, tsx, typescript, "@types/node": nodeTypes } = devDependencies;
  return {
    summary,
    files: () => filesIn("app", framework === "cdktn" ? withCdktnImports : undefined),
    additions: {
      scripts: { start: "tsx main.ts", test: "tsc && tsx --test messaging.test.ts" },
      dependencies: { [framework]: devDependencies[framework], constructs },
      devDependencies: { "@types/node": nodeTypes, tsx, typescript },
    },
    ignored: ["node_modules", "cdktf.out", ...STATE_FILES],
    hasPreCommitHook: false,
    nextSteps: (command) => [
      "npm install",
      "npm start  # checks dev and prod, and synthesizes them",
      "npm test",
      `${command} deploy --stack dev  # after you put your own ids in environments.ts`,
    ],
  };
}

export function templateNamed(name: TemplateName): Template {
  switch (name) {
    case "cdktf":
      return appTemplate(name, "a TypeScript app for CDKTF, with dev and prod");
    case "cdktn":
      return appTemplate(name, "the same app for CDK Terrain");
    case "manifest":
      return {
        summary: "one YAML file, and no code",
        files: () => filesIn("manifest"),
        additions: { scripts: { start: "rocketmq-iac synth rocketmq.yaml", test: "rocketmq-iac check" } },
        ignored: ["node_modules", "rocketmq.out", ...STATE_FILES],
        hasPreCommitHook: true,
        nextSteps: (command) => [
          "npm install",
          "npm test  # checks rocketmq.yaml",
          `${command} deploy  # after you put your own ids in rocketmq.yaml`,
        ],
      };
    case "terraform":
      return {
        summary: "checks for the Terraform that this repository already has",
        files: () => filesIn("terraform"),
        ignored: [],
        hasPreCommitHook: true,
        nextSteps: (command) => [`${command} check`, "pre-commit install  # also checks each commit"],
      };
  }
}
