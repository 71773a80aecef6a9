import { blockOf, isWithin, KEY, moduleOf } from "../../model/address";
import { cached, indexBy } from "../../support/collections";
import {
  isRecord,
  own,
  recordOf,
  recordsOf,
  stringOf,
  stringsOf,
  type ArgumentPath,
  type Values,
} from "../../model/values";

/** One module in a plan's `configuration`, which all its instances share. */
export class Module {
  private readonly children = new Map<string, Module | null>();
  private resourcesByAddress: Map<string, Values> | undefined;

  constructor(
    private readonly body: Values,
    /** Such as `module.a.module.b.`, with no keys. */
    readonly prefix = "",
    readonly parent?: Module,
    /** The `module` block in the parent. */
    readonly call: Values = {},
  ) {}

  get resources(): ReadonlyMap<string, Values> {
    return (this.resourcesByAddress ??= indexBy(
      recordsOf(this.body.resources),
      ({ address }) => stringOf(address) ?? "",
    ));
  }

  get childNames(): string[] {
    return Object.keys(recordOf(this.body.module_calls));
  }

  get outputs(): Values {
    return recordOf(this.body.outputs);
  }

  variable(name: string): Values {
    return recordOf(own(this.body.variables, name));
  }

  child(name: string): Module | undefined {
    const make = (): Module | null => {
      const call = own(this.body.module_calls, name);
      return isRecord(call) ? new Module(recordOf(call.module), `${this.prefix}module.${name}.`, this, call) : null;
    };
    return cached(this.children, name, make) ?? undefined;
  }
}

export class Modules {
  private readonly byPrefix = new Map<string, Module | null>();

  constructor(configuration: unknown) {
    this.byPrefix.set("", new Module(recordOf(own(configuration, "root_module"))));
  }

  /** The module of a prefix with no keys. */
  at(prefix: string): Module | undefined {
    const make = (): Module | null => {
      const [, parent = "", name] = /^(.*)module\.([^.]+)\.$/s.exec(prefix) ?? [];
      return (name === undefined ? undefined : this.at(parent)?.child(name)) ?? null;
    };
    return cached(this.byPrefix, prefix, make) ?? undefined;
  }

  /** The resource block behind an address. */
  blockAt(address: string): Values | undefined {
    const block = blockOf(address);
    const prefix = moduleOf(block);
    return this.at(prefix)?.resources.get(block.slice(prefix.length));
  }
}

/** The expression of an argument in a block of a plan's configuration. */
export function expressionAt(block: Values | undefined, path: ArgumentPath): unknown {
  let inside = block?.expressions;
  for (const name of path) inside = own(Array.isArray(inside) ? inside[0] : inside, name);
  return inside;
}

/** A plan lists each reference and then its parents; only the first of such a run was written. */
export function referencesOf(expression: unknown): string[] {
  const isParent = (reference: string, previous: string | undefined): boolean =>
    previous !== undefined && previous !== reference && isWithin(previous, reference);
  return stringsOf(own(expression, "references")).filter(
    (reference, index, all) => !isParent(reference, all[index - 1]),
  );
}

/** The references in a block's `expressions`, nested blocks included. */
export function referencesInside(expressions: unknown): string[] {
  return Object.values(recordOf(expressions)).flatMap((expression) =>
    Array.isArray(expression) ? expression.flatMap(referencesInside) : referencesOf(expression),
  );
}

const REFERENCE = new RegExp(String.raw`^((?:data\.)?[^.[]+)\.([^.[]+)(${KEY})?(?:\.([^.[]+))?`);

/** `type.name["key"].attribute`, where the type may also be `var`, `local`, `module`, `each` or `count`. */
export function parseReference(reference: string): { type: string; name: string; key: string; attribute?: string } {
  const [, type = "", name = "", key = "", attribute] = REFERENCE.exec(reference) ?? [];
  return { type, name, key, attribute };
}
