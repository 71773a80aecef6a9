import type { Values } from "../../model/values";
import { evaluateOrUnknown } from "../eval/evaluate";
import { toPlain } from "../eval/plain";
import { EMPTY_SCOPE } from "../eval/scope";
import type { Block, Body } from "../syntax/tree";
import type { ParsedFile } from "./module-files";
import { overridesLast, unlabelledBodies } from "./read-module";

/** The `backend` block, or the `cloud` block under the type "cloud". */
export interface Backend {
  readonly type: string;
  readonly settings: Values;
}

function settingOf(body: Body, name: string): unknown {
  const attribute = body.attribute(name);
  if (attribute)
    return toPlain(evaluateOrUnknown(attribute.constantExpression, EMPTY_SCOPE), ({ template }) => template);
  const [block] = body.blocks(name, 0);
  return block && settingsOf(block.body);
}

function settingsOf(body: Body): Values {
  return Object.fromEntries(body.names().map((name) => [name, settingOf(body, name)]));
}

export function backendOf(files: readonly ParsedFile[]): Backend | undefined {
  const blocksIn = (body: Body): Block[] => [...body.blocks("backend", 1), ...body.blocks("cloud", 0)];
  const block = unlabelledBodies(overridesLast(files), "terraform").flatMap(blocksIn).at(-1);
  return block && { type: block.labels[0] ?? "cloud", settings: settingsOf(block.body) };
}
