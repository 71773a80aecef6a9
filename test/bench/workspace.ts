import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { blocksOf, manifestOf, planOf, stateOf } from "./formats";
import { SOURCE_SHAPES } from "./source";
import { SHAPES } from "./topologies";

export const ROOT = path.resolve(__dirname, "../..");
const RESOURCES_PER_ROOT = 50;
const SEED = Number(process.env.BENCH_SEED ?? 1);

/** With BENCH_DIR, inputs are kept there between runs, for profiling. */
export const folder = process.env.BENCH_DIR ?? mkdtempSync(path.join(tmpdir(), "rocketmq-iac-bench-"));
export const cli = (...args: string[]) => [process.execPath, path.join(ROOT, "dist/cli.js"), ...args];

function file(name: string, make: () => string) {
  const place = path.join(folder, name);
  mkdirSync(path.dirname(place), { recursive: true });
  if (!existsSync(place)) writeFileSync(place, make());
  return name;
}

export const manifest = (size: number, shape: keyof typeof SHAPES = "services") =>
  file(`${shape}-${size}.yaml`, () => manifestOf(SHAPES[shape](size, SEED), shape === "services"));
export const plan = (size: number, shape: keyof typeof SHAPES = "services") =>
  file(`${shape}-${size}.plan.json`, () => planOf(blocksOf(SHAPES[shape](size, SEED))));
export const firstPlan = (size: number, depth = 0) =>
  file(`first-${depth}-${size}.plan.json`, () =>
    planOf(blocksOf(SHAPES.services(size, SEED)), { isFirst: true, depth }),
  );

function folderOf(root: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) file(`${root}/${name}`, () => text);
  return root;
}

export const source = (size: number, shape: keyof typeof SOURCE_SHAPES = "module calls") =>
  folderOf(`${shape.replace(" ", "-")}-${size}`, SOURCE_SHAPES[shape](SHAPES.services(size, SEED)));

/** A git repository with a root module for every fifty resources, each on an instance of its own. */
export function repository(size: number) {
  const root = `repository-${size}`;
  if (existsSync(path.join(folder, root))) return root;
  for (let index = 0; index < size / RESOURCES_PER_ROOT; index++) {
    const instances = SHAPES.services(Math.min(size, RESOURCES_PER_ROOT), SEED + index);
    const files = SOURCE_SHAPES["module calls"](instances.map((instance) => ({ ...instance, key: `team${index}` })));
    folderOf(`${root}/teams/team-${index}`, files);
  }
  const git = (...args: string[]) => execFileSync("git", args, { cwd: path.join(folder, root) });
  git("init", "--quiet");
  git("add", ".");
  git("-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--quiet", "--message=Start");
  return root;
}

/** Runs a command in a folder of the workspace. */
export const inFolder = (name: string, command: string[]) => ["sh", "-c", 'cd "$0" && exec "$@"', name, ...command];

/** For a command that changes its input. The time includes the copying. */
export const inCopyOf = (name: string, command: string[]) => [
  ...["sh", "-c", 'rm -rf copy && cp -R "$0" copy || exit 2; cd copy && exec "$@"', name],
  ...command,
];

export const state = (size: number) =>
  file(`services-${size}.tfstate`, () => stateOf(blocksOf(SHAPES.services(size, SEED))));

/** Every dead-letter topic is dropped together with the policies that name it. */
const detached = (size: number) =>
  SHAPES.services(size, SEED).map(({ key, topics, groups }) => ({
    key,
    topics: topics.filter(({ name }) => !name.startsWith("DLQ-")),
    groups: groups.filter(({ target }) => target).map((group) => ({ ...group, target: undefined })),
  }));

export const detachedManifest = (size: number) => file(`detached-${size}.yaml`, () => manifestOf(detached(size)));
export const detachedSource = (size: number) =>
  folderOf(`detached-${size}`, SOURCE_SHAPES["plain blocks"](detached(size)));

/** Compiled beforehand, and finding its packages as an installed app would. */
export function app(name: "checked-app" | "unchecked-app", ...args: number[]) {
  const modules = path.join(folder, "node_modules");
  if (!existsSync(modules)) {
    mkdirSync(modules);
    symlinkSync(ROOT, path.join(modules, "rocketmq-iac"));
    for (const peer of ["cdktf", "constructs"])
      symlinkSync(path.join(ROOT, "node_modules", peer), path.join(modules, peer));
  }
  const outfile = path.join(folder, `${name}.js`);
  buildSync({
    entryPoints: [path.join(__dirname, `${name}.ts`)],
    outfile,
    bundle: true,
    platform: "node",
    external: ["cdktf", "constructs", "rocketmq-iac"],
    tsconfigRaw: {},
  });
  return [process.execPath, outfile, ...args.map(String)];
}

export function throughCdktf(command: string[]) {
  const settings = { language: "typescript", app: "false", projectId: "bench", sendCrashReports: "false" };
  file("cdktf.json", () => JSON.stringify(settings));
  return ["cdktf", "synth", "--app", command.join(" ")];
}

/** A program that calls the library once. */
export function library(target: string) {
  const code = `require(${JSON.stringify(path.join(ROOT, "dist/check.js"))}).check(process.argv[2]);`;
  return [process.execPath, file("library.js", () => code), target];
}
