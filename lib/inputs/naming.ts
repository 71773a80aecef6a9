import path from "node:path";
import { stringOf } from "../model/values";

/** A stack's name: the one that its metadata states, or else one from its file. */
export function naming(file: string, stated: unknown): { name: string; isNamed: boolean } {
  const name = stringOf(stated) ?? /^terraform\.(.+)\.tfstate$/.exec(path.basename(file))?.[1];
  return { name: name ?? path.basename(file).replace(/(\.tf|\.tofu)?\.[^.]*$/, ""), isNamed: name !== undefined };
}
