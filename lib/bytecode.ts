// Compiling a bundle takes longer than a small check, so the build saves V8's bytecode beside it.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { runInThisContext, Script } from "node:vm";

type Wrapper = (module: object, exports: object, require: unknown, filename: string, dirname: string) => void;

/** The file in `dist` that an import such as `#dist/yaml` stands for. */
export function bundleOf(id: string): string | undefined {
  return id.startsWith("#dist/") ? `${id.slice("#dist/".length)}.js` : undefined;
}

/** V8 checks only its own version, and can crash on what another build of Node saved. */
export function bytecodeFileOf(file: string): string {
  return `${file}.${process.version}-${process.platform}-${process.arch}.bytecode`;
}

export function compile(file: string, cachedData?: Buffer): Script {
  const source = `(function (module, exports, require, __filename, __dirname) {${readFileSync(file).toString()}\n})`;
  return new Script(source, { filename: file, cachedData });
}

/** Runs a compiled bundle as a CommonJS module, and gives its exports. */
export function run(script: Script, file: string, requireInside: unknown): unknown {
  const module = { exports: {} };
  (script.runInThisContext() as Wrapper)(module, module.exports, requireInside, file, path.dirname(file));
  return module.exports;
}

const loaded = new Map<string, unknown>();

function requireFromBytecode(id: string): unknown {
  const bundle = bundleOf(id);
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- it stands in for `require`
  return (bundle && fromBytecode(bundle)) || require(id);
}
requireFromBytecode.resolve = require.resolve;

/** A bundle's exports. Undefined where it must be required: under another Node, or in a sandbox such as Jest's. */
export function fromBytecode(name: string): unknown {
  if (loaded.has(name)) return loaded.get(name);
  const file = path.join(__dirname, name);
  const saved = bytecodeFileOf(file);
  const isUsable = existsSync(saved) && runInThisContext("Object") === Object;
  loaded.set(name, isUsable ? run(compile(file, readFileSync(saved)), file, requireFromBytecode) : undefined);
  return loaded.get(name);
}
