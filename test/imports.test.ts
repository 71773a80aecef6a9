import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { dependencies, peerDependencies } from "../package.json";
import { cyclicComponents } from "../lib/support/cycles";

const files = readdirSync("lib", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".ts"))
  .map((name) => path.join("lib", name));

const specifiersIn = (file: string) =>
  [...readFileSync(file, "utf8").matchAll(/(?:^(?:import|export|\}) (?:.* )?from |\brequire\()"([^"]+)"/gm)].map(
    ([, name]) => name as string,
  );

test("no file of lib is in an import cycle, not even of types", () => {
  const importsOf = (file: string) =>
    specifiersIn(file)
      .filter((name) => name.startsWith("."))
      .map((name) => path.join(path.dirname(file), name))
      .flatMap((target) => [`${target}.ts`, `${target}/index.ts`].filter(existsSync));
  expect(files.flatMap(importsOf).length).toBeGreaterThan(files.length);
  expect(cyclicComponents(files, importsOf)).toEqual([]);
});

test("every library that lib loads is a declared dependency", () => {
  const used = files.flatMap(specifiersIn).flatMap((name) => /^(?!node:)(?:@[\w-]+\/)?\w[\w.-]*/.exec(name) ?? []);
  expect([...new Set(used)].filter((name) => !(name in { ...dependencies, ...peerDependencies }))).toEqual([]);
});
