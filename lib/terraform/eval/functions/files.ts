import { posix } from "node:path";
import { cannotTell, fail } from "../errors";
import { CHARACTERS_PER_VALUE, checkLimit } from "../limits";
import { setValue } from "../sets";
import { STRING } from "../types";
import type { Value } from "../value";
import { stringValue } from "../values";
import { CALLS_A_LIBRARY, fixed, GIVES_BOOL, GIVES_STRING, text, type CallContext, type Functions } from "./define";
import { utf8Text } from "./encoding";
import { picomatch } from "./libraries";

/** More stars than this could make matching slow. */
const MOST_STARS = 6;

export function fileFunctions(): Functions {
  return {
    basename: fixed([text], (path) => posix.basename(path) || (path === "" ? "." : "/"), GIVES_STRING),
    dirname: fixed([text], (path) => cleanPath(path.slice(0, path.lastIndexOf("/") + 1)), GIVES_STRING),
    file: fixed([text], (path, context) => utf8Text(readFile(path, context)), GIVES_STRING),
    filebase64: fixed([text], (path, context) => Buffer.from(readFile(path, context)).toString("base64"), GIVES_STRING),
    fileexists: fixed([text], exists, GIVES_BOOL),
    fileset: fixed([text, text], findFiles, CALLS_A_LIBRARY),
  };
}

function cleanPath(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/, "");
}

function unreadable(path: string): never {
  return cannotTell({ kind: "file", name: path });
}

function exists(path: string, { scope }: CallContext): boolean {
  const kind = scope.files?.kindOf(path) ?? unreadable(path);
  return kind === "folder" ? fail("the path is a folder, not a file") : kind === "file";
}

export function readFile(path: string, context: CallContext): Uint8Array {
  if (!exists(path, context)) fail("there is no such file");
  const bytes = context.scope.files?.read(path) ?? unreadable(path);
  checkLimit(bytes.length, "characters in a string");
  context.evaluation.spend(bytes.length / CHARACTERS_PER_VALUE);
  return bytes;
}

function findFiles(folder: string, glob: string, { scope, evaluation }: CallContext): Value {
  const pattern = cleanPath(glob);
  // The library gives these a meaning that Terraform does not.
  const isSpecial = /^\/|[()|!"\\]|\.\.|\[:|\{[^,]*\}/.test(pattern);
  if (isSpecial || pattern.split("*").length > MOST_STARS + 1) cannotTell();
  const [, start = "", rest = ""] = /^((?:[^*?[{/]*\/)*)(.*)$/s.exec(pattern) ?? [];
  const base = cleanPath(posix.join(folder, start));
  const kind = scope.files?.kindOf(base) ?? unreadable(base);
  const files = kind === "folder" ? (scope.files?.list(base) ?? unreadable(base)) : [];
  evaluation.spend(files.length);
  const matches = picomatch()(rest, { dot: true, literalBrackets: false, strictSlashes: true, windows: false });
  return setValue(
    STRING,
    files.filter((file) => matches(file)).map((file) => stringValue(start + file)),
  );
}
