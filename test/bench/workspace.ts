import { buildSync } from "esbuild";
import { existsSync, mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { blocksOf, manifestOf, planOf, stateOf } from "./formats";
import { SOURCE_SHAPES } from "./source";
import { SHAPES } from "./topologies";

export const ROOT = path.resolve(__dirname, "../..");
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
export function source(size: number, shape: keyof typeof SOURCE_SHAPES = "module calls") {
  const root = `${shape.replace(" ", "-")}-${size}`;
  for (const [name, text] of Object.entries(SOURCE_SHAPES[shape](SHAPES.services(size, SEED))))
    file(`${root}/${name}`, () => text);
  return root;
}
export const state = (size: number) =>
  file(`services-${size}.tfstate`, () => stateOf(blocksOf(SHAPES.services(size, SEED))));

/** Every dead-letter topic is dropped together with the policies that name it. */
export const detachedManifest = (size: number) =>
  file(`detached-${size}.yaml`, () =>
    manifestOf(
      SHAPES.services(size, SEED).map(({ key, topics, groups }) => ({
        key,
        topics: topics.filter(({ name }) => !name.startsWith("DLQ-")),
        groups: groups.filter(({ target }) => target).map((group) => ({ ...group, target: undefined })),
      })),
    ),
  );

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
  file("cdktf.json", () => JSON.stringify({ language: "typescript", projectId: "bench", sendCrashReports: "false" }));
  return ["cdktf", "synth", "--app", command.join(" ")];
}

/** A program that calls the library once. */
export function library(target: string) {
  const code = `require(${JSON.stringify(path.join(ROOT, "dist/check.js"))}).check(process.argv[2]);`;
  return [process.execPath, file("library.js", () => code), target];
}
