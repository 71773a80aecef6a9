import type { Fields } from "../service/records";
import type { ResourceType } from "./resource-types";
import { attributesOf, nestedBlocksOf, type Attribute, type Block, type NestedBlock } from "./schema";
import { isSame, isUnknown, UNKNOWN } from "./values";

export type Path = (string | number)[];

const withoutIndexes = (path: Path) => path.filter((step) => typeof step === "string").join(".");
const sorted = (value: unknown) => (Array.isArray(value) ? value.toSorted() : value);

/** The planned state of a resource. `prior` is null when it is to be created. */
export function planState(type: ResourceType, prior: Fields | null, config: Fields): Fields {
  return planBlock(type.block, prior ?? undefined, config, []);

  function planBlock(block: Block, old: Fields | undefined, wanted: Fields, path: Path): Fields {
    const planned: Fields = {};
    for (const [name, attribute] of attributesOf(block)) {
      const value = wanted[name] ?? type.defaults?.[withoutIndexes([...path, name])] ?? null;
      planned[name] = planAttribute(attribute, old?.[name], value);
    }
    for (const [name, nested] of nestedBlocksOf(block)) {
      planned[name] = planNested(nested, old?.[name], wanted[name], [...path, name]);
    }
    return planned;
  }

  function planNested(nested: NestedBlock, old: unknown, wanted: unknown, path: Path): unknown {
    if (nested.nesting_mode === "single" || isUnknown(wanted)) return wanted;
    const items = wanted as Fields[];
    if (items.length === 0 && type.computedBlocks?.includes(withoutIndexes(path))) return old ?? UNKNOWN;
    return items.map((item, index) => planBlock(nested.block, (old as Fields[] | undefined)?.[index], item, path));
  }
}

function planAttribute(attribute: Attribute, old: unknown, wanted: unknown): unknown {
  if (wanted === null && attribute.computed) return old === undefined ? UNKNOWN : old;
  if (old === undefined) return wanted;
  const isUnchanged = attribute.type[0] === "set" ? isSame(sorted(old), sorted(wanted)) : isSame(old, wanted);
  return isUnchanged ? old : wanted;
}

/** The paths of the changes that replace the resource. Every block on the way to one holds at most one item. */
export function replacingPaths(type: ResourceType, prior: Fields, planned: Fields): Path[] {
  const paths = type.replacing.map((path): Path => path.split(".").flatMap((name, at) => (at ? [0, name] : [name])));
  return paths.filter((path) => !isSame(valueAt(prior, path), valueAt(planned, path)));
}

function valueAt(value: unknown, [step, ...rest]: Path): unknown {
  if (step === undefined || !value || isUnknown(value)) return value;
  return valueAt((value as Fields)[step], rest);
}
