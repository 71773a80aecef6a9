import type { IConstruct } from "constructs";
import type { SourceMapEntry } from "../inputs/source-map";
import { relativePosixPath } from "../io/paths";
import type { Position } from "../model/finding";
import { cached } from "../support/collections";
import type { TerraformStack } from "./cdktf/framework";

interface DeclaredAt {
  /** A function, since an address can be overridden until synthesis. */
  readonly address: () => string;
  readonly construct: IConstruct | undefined;
  readonly position: Position;
}

const positionsByStack = new WeakMap<TerraformStack, DeclaredAt[]>();

export function addToSourceMap(stack: TerraformStack, declaredAt: DeclaredAt): void {
  cached(positionsByStack, stack, () => []).push(declaredAt);
}

/** Where each thing in the stack was declared, with files relative to the folder. */
export function sourceMapOf(stack: TerraformStack, folder: string): SourceMapEntry[] {
  const files = new Map<string, string>();
  return (positionsByStack.get(stack) ?? []).map(({ address, construct, position: { file, line, column = 1 } }) => {
    const entry: SourceMapEntry = [address(), cached(files, file, () => relativePosixPath(folder, file)), line, column];
    if (construct) entry.push(construct.node.path);
    return entry;
  });
}
