import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import path from "node:path";
import { readConfig } from "../lib/check/config-file";
import { project } from "./e2e/project";
import { CLI, cli, run } from "./support/cli";
import { fileWith, folderWith, ROOT, writeInto } from "./support/files";
import { describeWith } from "./support/programs";

const PAGES = ["README.md", "CONTRIBUTING.md", ...readdirSync("docs").map((name) => `docs/${name}`)];

const blocksOf = (page: string) =>
  [...readFileSync(page, "utf8").matchAll(/^```(\w+)\n([^]*?)^```$/gm)].map(([, language, code = ""]) => ({
    language,
    code,
  }));
const fileNameOf = (code: string) => /^# (\S+)\n/.exec(code)?.[1];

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
  const bin = folderWith({
    "rocketmq-iac": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    npx: '#!/bin/sh\nexec "$@"\n',
  });
  for (const name of readdirSync(bin)) chmodSync(path.join(bin, name), 0o755);
  const shell = (script: string, cwd: string, env = {}) =>
    run("sh", ["-c", script], { cwd, env: { PATH: `${bin}:${process.env.PATH}`, ...env } });

  test.each(PAGES.filter((page) => blocksOf(page).some(({ language }) => language === "console")))(
    "in %s print what it shows",
    (page) => {
      const cwd = folderWith();
      symlinkSync(path.join(ROOT, "test"), path.join(cwd, "test"));
      for (const { language, code } of blocksOf(page)) {
        if (language === "yaml") writeInto(cwd, { [fileNameOf(code) ?? "unnamed"]: code });
        if (language !== "console") continue;
        const script = code
          .replace(/^(?!\$ ).*\n/gm, "")
          .replace(/^\$ (.*)/gm, (line, command) => `echo '${line}'; ${command}; [ $? -lt 2 ] || exit`);
        const expected = code.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/^…\n/gm, "[^]*?");
        expect(shell(script, cwd)).toMatchObject({
          stderr: "",
          stdout: expect.stringMatching(new RegExp(`^${expected}$`)),
        });
      }
    },
  );
});
