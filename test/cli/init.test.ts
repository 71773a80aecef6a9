import { load } from "js-yaml";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { CLI, cli, commitAll, run } from "../support/cli";
import { folderWith } from "../support/files";
import { describeWith } from "../support/programs";

const FROM = "git+https://example.invalid/rocketmq-iac.git#v1";
const init = (cwd: string, ...args: string[]) => cli(["init", "--from", FROM, ...args], { cwd });
const read = (cwd: string, name: string) => readFileSync(path.join(cwd, name), "utf8");
const hooksIn = (cwd: string) =>
  (load(read(cwd, ".pre-commit-config.yaml")) as any).repos.flatMap(({ hooks }: any) => hooks);

test("with no terminal it takes terraform where there are .tf files, and otherwise cdktf", () => {
  const terraform = folderWith({ "infra/prod/main.tf": "" });
  expect(init(terraform).status).toBe(0);
  expect(readdirSync(terraform)).toEqual([".github", ".pre-commit-config.yaml", ".rocketmq-iac.yaml", "infra"]);
  const empty = folderWith();
  expect(init(empty).stdout).toContain("Wrote cdktf.json.");
});

test.each(["cdktf", "cdktn", "manifest", "terraform"])("a second run of %s changes nothing", (template) => {
  const cwd = folderWith();
  expect(init(cwd, "--template", template).stdout).not.toContain("Kept");
  expect(init(cwd, "--template", template)).toMatchObject({
    status: 0,
    stdout: expect.not.stringMatching(/Wrote|Added/),
  });
});

test("it adds to a package.json, and replaces only npm's placeholder test script", () => {
  const old = {
    name: "shop",
    scripts: { start: "node server.js", test: 'echo "Error: no test specified" && exit 1' },
    devDependencies: { "rocketmq-iac": "file:vendor/rocketmq-iac.tgz", constructs: "10.4.2" },
  };
  const cwd = folderWith({
    "package.json": JSON.stringify(old, null, "\t"),
    "main.ts": "mine",
    ".gitignore": "/node_modules/",
  });
  const { stdout } = init(cwd, "--template", "cdktf");
  expect(stdout).toContain("Kept main.ts as it is.");
  expect(stdout.match(/Kept your own.*/g)).toEqual([expect.stringMatching(/"start" script.*tsx main\.ts/)]);
  const now = JSON.parse(read(cwd, "package.json"));
  expect(now).toMatchObject({ ...old, scripts: { start: "node server.js", test: expect.stringContaining("tsx") } });
  expect(Object.keys(now.dependencies)).toEqual(["cdktf"]);
  expect(read(cwd, "package.json")).not.toMatch(/^ /m);
  expect([read(cwd, "main.ts"), read(cwd, ".gitignore")]).toEqual([
    "mine",
    expect.stringMatching(/^\/node_modules\/\ncdktf.out\n/),
  ]);
});

test("a broken package.json is exit 2, and nothing is written", () => {
  const cwd = folderWith({ "package.json": "{ nope }" });
  expect(init(cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining("package.json:1:3") });
  expect(readdirSync(cwd)).toEqual(["package.json"]);
});

test("a token in the git URL is not written down", () => {
  const cwd = folderWith();
  cli(["init", "--from", "git+https://user:s3cret@example.invalid/a.git"], { cwd });
  expect(JSON.parse(read(cwd, "package.json")).dependencies["rocketmq-iac"]).toBe("git+https://example.invalid/a.git");
});

test.each(["", "  "])("it adds its hook to a pre-commit configuration indented by %j, and keeps the rest", (indent) => {
  const old = `# ours\r\nrepos:\r\n${indent}# format\r\n${indent}- repo: meta\r\n${indent}  hooks: [{ id: identity }]\r\nfail_fast: true\r\n`;
  const cwd = folderWith({ ".pre-commit-config.yaml": old });
  init(cwd, "--template", "terraform");
  expect(hooksIn(cwd).map(({ id }: any) => id)).toEqual(["rocketmq-iac", "identity"]);
  expect(read(cwd, ".pre-commit-config.yaml").replace(/(?<=repos:\r\n)[^]*always_run: true\r\n/, "")).toBe(old);
});

test("where the hook cannot be added safely, it is printed instead", () => {
  const cwd = folderWith({ ".pre-commit-config.yaml": "{ repos: [] }\n" });
  expect(init(cwd, "--template", "terraform").stdout).toContain("id: rocketmq-iac");
  expect(read(cwd, ".pre-commit-config.yaml")).toBe("{ repos: [] }\n");
});

test.each([
  ["only a comment, with no line ending", "# ours"],
  ["our name only in a comment", "# add rocketmq-iac one day\nrepos:\n- { repo: meta, hooks: [] }\n"],
])("a pre-commit configuration with %s gets the hook", (_, old) => {
  const cwd = folderWith({ ".pre-commit-config.yaml": old });
  init(cwd, "--template", "terraform");
  expect(hooksIn(cwd).map(({ id }: any) => id)).toEqual(["rocketmq-iac"]);
});

test.each(["{}\n", "- a list\n", `repos:\n${"\n".repeat(60)}fail_fast: true\n`])(
  "a pre-commit configuration that cannot take the hook is kept: %#",
  (old) => {
    const cwd = folderWith({ ".pre-commit-config.yaml": old });
    expect(init(cwd, "--template", "terraform").stdout).toContain("id: rocketmq-iac");
    expect(read(cwd, ".pre-commit-config.yaml")).toBe(old);
  },
);

test.each([
  ["terraform", ".rocketmq-iac.yml", "."],
  ["terraform", ".rocketmq-iac.yaml", "infra"],
  ["manifest", "rocketmq.yml", "."],
])("%s writes no file that would hide %s from the folder %s", (template, existing, folder) => {
  const cwd = folderWith({ [existing]: "# ours\n", ".git/HEAD": "" });
  const { stdout } = init(cwd, folder, "--template", template);
  expect(stdout).toContain(`Kept ${existing} as it is.`);
  expect(stdout).not.toMatch(/Wrote .*rocketmq(-iac)?\.yaml/);
});

test("a file that it adds to keeps its byte order mark", () => {
  const cwd = folderWith({ ".gitignore": "\uFEFF# 订单\n" });
  init(cwd);
  expect(read(cwd, ".gitignore")).toMatch(/^\uFEFF# 订单\nnode_modules\n/);
});

test.each([
  [".gitignore", Buffer.from([0x23, 0xb6, 0xa9, 0x0a]), "UTF-8"],
  ["package.json", Buffer.from('{ "scripts": null }'), "scripts is not an object"],
])("a %s that it cannot add to is exit 2, and nothing is written", (name, bytes, cause) => {
  const cwd = folderWith({ [name]: bytes });
  expect(init(cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect([readdirSync(cwd), readFileSync(path.join(cwd, name))]).toEqual([[name], bytes]);
});

test("a second project in one repository gets its own workflow and hook, once", () => {
  const cwd = folderWith({ ".git/HEAD": "" });
  for (const folder of ["teams/shop2", "teams/shop", "teams/shop"]) init(cwd, folder, "--template", "manifest");
  expect(readdirSync(path.join(cwd, ".github/workflows"))).toEqual(["rocketmq-iac-teams-shop.yml", "rocketmq-iac.yml"]);
  expect(hooksIn(cwd).map(({ entry }: any) => /cd (\S+)/.exec(entry)?.[1])).toEqual(["teams/shop", "teams/shop2"]);
});

describeWith(["git", "actionlint"], "in a folder of a repository", () => {
  test.each(["manifest", "terraform"])("%s writes a valid workflow and a hook at the root", (template) => {
    const cwd = folderWith();
    commitAll(cwd);
    init(cwd, "my infra", "--template", template);
    expect(run("actionlint", [], { cwd })).toMatchObject({ status: 0, stdout: "" });
    expect(read(cwd, ".github/workflows/rocketmq-iac.yml")).toContain("working-directory: my infra");
    expect(hooksIn(cwd)[0].entry).toContain("cd 'my infra' && npx");
  });
});

describeWith(["script"], "on a terminal", () => {
  test("it asks for the template until it gets one", async () => {
    const answers = ["pulumi", "Manifest"];
    const child = spawn("script", ["-qec", `"${process.execPath}" "${CLI}" init`, "/dev/null"], { cwd: folderWith() });
    let screen = "";
    child.stdout.on("data", (text) => {
      screen += text;
      if (String(text).includes("Which template?")) child.stdin.write(`${answers.shift()}\r`);
    });
    await once(child, "close");
    expect(screen).toMatch(/Which template\? \[cdktf\][^]*Type cdktf, cdktn[^]*Wrote rocketmq.yaml/);
  });
});
