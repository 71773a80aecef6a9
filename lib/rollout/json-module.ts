import { own, type ArgumentPath, type Values } from "../model/values";
import { bodiesOf, labelled } from "../terraform/config/json-document";

const KEPT_AS_WRITTEN = ["terraform", "provider", "check", "ephemeral", "action", "//"];
const NAMED = ["locals", "variable", "output", "module"] as const;
const LISTED = ["moved", "import", "removed"] as const;

/** A copy of a block in which the value at the path is changed. */
export function withValue(body: Values, [name = "", ...rest]: ArgumentPath, change: (old: unknown) => unknown): Values {
  const value = rest.length === 0 ? change(body[name]) : withValue(bodiesOf(body[name])[0] ?? {}, rest, change);
  return { ...body, [name]: value };
}

/** A root module in Terraform JSON, taken apart so that it can be edited. The documents themselves never change. */
export class JsonModule {
  /** The `resource` and `data` blocks, by address. */
  readonly blocks = new Map<string, Values>();
  readonly locals = new Map<string, unknown>();
  readonly variable = new Map<string, unknown>();
  readonly output = new Map<string, unknown>();
  readonly module = new Map<string, unknown>();
  moved: Values[] = [];
  import: Values[] = [];
  removed: Values[] = [];

  /** Override files come last. */
  constructor(private readonly documents: readonly object[]) {
    for (const document of documents) {
      this.addBlocks(own(document, "resource"), "");
      this.addBlocks(own(document, "data"), "data.");
      for (const kind of NAMED) for (const [name, value] of labelled(own(document, kind))) this[kind].set(name, value);
      for (const kind of LISTED) this[kind] = this[kind].concat(bodiesOf(own(document, kind)));
    }
  }

  /** The module as one document, with its edits. */
  toDocument(): Values {
    const document: Values = {};
    for (const key of KEPT_AS_WRITTEN) {
      const values = this.documents.map((each) => own(each, key)).filter((value) => value !== undefined);
      if (values.length > 0) document[key] = values.length > 1 ? values.flat() : values[0];
    }
    for (const [address, body] of this.blocks) {
      const [type = "", name = ""] = address.split(".").slice(-2);
      const section = address.startsWith("data.") ? "data" : "resource";
      const types = (document[section] ??= Object.create(null)) as Record<string, Values>;
      (types[type] ??= Object.create(null) as Values)[name] = body;
    }
    for (const kind of NAMED) if (this[kind].size > 0) document[kind] = Object.fromEntries(this[kind]);
    for (const kind of LISTED) if (this[kind].length > 0) document[kind] = this[kind];
    return document;
  }

  private addBlocks(section: unknown, prefix: string): void {
    for (const [type, named] of labelled(section)) {
      for (const [name, bodies] of labelled(named)) {
        const address = `${prefix}${type}.${name}`;
        this.blocks.set(address, { ...this.blocks.get(address), ...bodiesOf(bodies)[0] });
      }
    }
  }
}
