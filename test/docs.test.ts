import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { readConfig } from "../lib/check/config-file";
import { project } from "./e2e/project";
import { cli, run } from "./support/cli";
import { fileWith, folderWith, ROOT, writeInto } from "./support/files";
import { blocksOf, fileNameOf, outputOf, pathWithCommand, scriptOf } from "./support/manual";
import { describeWith } from "./support/programs";

const PAGES = ["README.md", "CONTRIBUTING.md", ...readdirSync("docs").map((name) => `docs/${name}`)];

/** What a snippet may take from the one that opens its page. */
const CONTEXT = `
import * as framework from "cdktf";
import * as library from "rocketmq-iac";
declare global {
  const app: framework.App, stack: framework.TerraformStack, TerraformStack: typeof framework.TerraformStack;
  const RocketMqInstance: typeof library.RocketMqInstance, DeadLetterPolicy: typeof library.DeadLetterPolicy;
  const mq: library.RocketMqInstance, orders: library.RocketMqTopic<"FIFO">, dead: library.RocketMqTopic<"NORMAL">;
  const vpcId: string, vswitchIds: string[];
}`;

test("every block of TypeScript compiles", () => {
  const snippets = PAGES.flatMap((page) =>
    blocksOf(page)
      .filter(({ language }) => language === "ts")
      .map(({ code }, index) => [`${path.basename(page)}.${index}.ts`, `${code}export {};`]),
  );
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    noEmit: true,
    skipLibCheck: true,
    types: ["node", "jest"],
  };
  const cwd = project({ ...Object.fromEntries(snippets), "context.ts": CONTEXT, "tsconfig.json": { compilerOptions } });
  expect(snippets.length).toBeGreaterThan(15);
  expect(run(path.join(ROOT, "node_modules/.bin/tsc"), [], { cwd })).toMatchObject({ status: 0, stdout: "" });
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const anchorsOf = (file: string) =>
    readFileSync(file, "utf8")
      .match(/^#+ .*/gm)
      ?.map((heading) =>
        heading
          .toLowerCase()
          .replace(/^#+ |[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  const broken = [...readFileSync(page, "utf8").matchAll(/\]\((?!http)([^)#]*)(?:#([^)]+))?\)/g)].filter(
    ([, target, anchor]) => {
      const file = target ? path.join(path.dirname(page), target) : page;
      return !existsSync(file) || (anchor && !anchorsOf(file)?.includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README's diagram is the one that graph draws", () => {
  expect(blocksOf("README.md").find(({ language }) => language === "mermaid")?.code).toBe(
    cli(["graph", "examples/manifest/rocketmq.yaml"]).stdout,
  );
});

test("the configurations in the manual are valid", () => {
  const sources = blocksOf("docs/configuration.md").filter(({ language }) => language === "yaml");
  expect(sources.map(({ code }) => Object.keys(readConfig(fileWith(code)).config))).toEqual([
    ["failOnWarnings", "rules", "waivers"],
    ["approvals"],
    ["roots"],
    ["instances"],
  ]);
});

describeWith(["sh", "git"], "commands", () => {
  const env = { PATH: pathWithCommand() };
  // The tutorial deploys, so it has a test of its own.
  const pages = PAGES.filter((page) => page !== "docs/tutorial.md");

  test.each(pages.filter((page) => blocksOf(page).some(({ language }) => language === "console")))(
    "in %s print what it shows",
    (page) => {
      const cwd = folderWith();
      for (const name of ["test", "examples"]) symlinkSync(path.join(ROOT, name), path.join(cwd, name));
      for (const { language, code } of blocksOf(page)) {
        if (language === "yaml") writeInto(cwd, { [fileNameOf(code) ?? "unnamed"]: code });
        if (language !== "console") continue;
        expect(run("sh", ["-c", scriptOf(code)], { cwd, env })).toMatchObject({
          stderr: "",
          stdout: expect.stringMatching(outputOf(code)),
        });
      }
    },
  );
});
