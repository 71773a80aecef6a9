import { isRecord, own, type Values } from "../../model/values";

/** A `resource` or `data` block. */
export interface Block {
  readonly address: string;
  readonly type: string;
  readonly isManaged: boolean;
  readonly body: Values;
}

const COMMENT = "//";
const KEPT_AS_WRITTEN = ["terraform", "provider", "check", "ephemeral", "action", COMMENT];
const NAMED = ["locals", "variable", "output", "module"] as const;
const LISTED = ["moved", "import", "removed"] as const;
const TOP_LEVEL = new Set(["resource", "data", ...KEPT_AS_WRITTEN, ...NAMED, ...LISTED]);

export function isTerraformJson(document: Values): boolean {
  const keys = Object.keys(document);
  const isBlock = (key: string): boolean =>
    key === COMMENT || (TOP_LEVEL.has(key) && typeof document[key] === "object");
  return keys.some((key) => key !== COMMENT && key !== "data") && keys.every(isBlock);
}

/** Terraform JSON writes any block as an object or as a list of objects. */
export function bodiesOf(value: unknown): Values[] {
  return Array.isArray(value) ? value.filter(isRecord) : isRecord(value) ? [value] : [];
}

export function labelled(value: unknown): [string, unknown][] {
  const entries = isRecord(value) ? Object.entries(value) : bodiesOf(value).flatMap((body) => Object.entries(body));
  return entries.filter((entry) => entry[0] !== COMMENT);
}

export function lifecycleOf(body: Values): Values {
  return bodiesOf(body.lifecycle)[0] ?? {};
}

export function isTrue(value: unknown): boolean {
  return value === true || value === "true" || value === "${true}";
}

/** An address written as a string, which CDKTF may have wrapped in `${…}`. */
export function bareAddress(value: unknown): string {
  return typeof value === "string" ? value.replace(/^\$\{(.*)\}$/s, "$1").trim() : "";
}

/** One root module in Terraform JSON, from one file or several. */
export class Configuration {
  readonly blocks = new Map<string, Block>();
  readonly locals = new Map<string, unknown>();
  readonly variable = new Map<string, Values>();
  readonly output = new Map<string, Values>();
  readonly module = new Map<string, Values>();
  moved: Values[] = [];
  import: Values[] = [];
  removed: Values[] = [];

  constructor(readonly documents: readonly object[]) {
    for (const document of documents) {
      this.addBlocks(own(document, "resource"), "");
      this.addBlocks(own(document, "data"), "data.");
      for (const [name, value] of labelled(own(document, "locals"))) this.locals.set(name, value);
      for (const kind of ["variable", "output", "module"] as const) {
        for (const [name, body] of labelled(own(document, kind))) this[kind].set(name, bodiesOf(body)[0] ?? {});
      }
      for (const kind of LISTED) this[kind] = this[kind].concat(bodiesOf(own(document, kind)));
    }
  }

  /** The `backend` block, or the `cloud` block under the type "cloud". */
  get backend(): { type: string; settings: Values } | undefined {
    const bodies = this.documents.flatMap((document) => bodiesOf(own(document, "terraform")));
    const [type, settings] =
      bodies.flatMap((body) => labelled(body.cloud ? { cloud: body.cloud } : body.backend)).at(-1) ?? [];
    return type === undefined ? undefined : { type, settings: bodiesOf(settings)[0] ?? {} };
  }

  /** The same module as one document, with any edits that were made to its blocks. */
  toDocument(): Values {
    const document: Values = {};
    for (const key of KEPT_AS_WRITTEN) {
      const values = this.documents.map((each) => own(each, key)).filter((value) => value !== undefined);
      document[key] = values.length > 1 ? values.flat() : values[0];
    }
    for (const { address, type, isManaged, body } of this.blocks.values()) {
      const types = (document[isManaged ? "resource" : "data"] ??= Object.create(null)) as Record<string, Values>;
      (types[type] ??= Object.create(null) as Values)[address.slice(address.lastIndexOf(".") + 1)] = body;
    }
    for (const kind of NAMED) if (this[kind].size > 0) document[kind] = Object.fromEntries(this[kind]);
    for (const kind of LISTED) if (this[kind].length > 0) document[kind] = this[kind];
    return document;
  }

  private addBlocks(section: unknown, prefix: string): void {
    for (const [type, named] of labelled(section)) {
      for (const [name, bodies] of labelled(named)) {
        const address = `${prefix}${type}.${name}`;
        const overridden = this.blocks.get(address)?.body;
        const body = bodiesOf(bodies)[0] ?? {};
        this.blocks.set(address, {
          address,
          type,
          isManaged: !prefix,
          body: overridden ? { ...overridden, ...body } : body,
        });
      }
    }
  }
}
