import type { Resource, Stack } from "../model/resource";
import type { Change, Topology } from "../model/topology";
import { isUnknown, maskOf } from "../model/unknown";
import { cached, lazy } from "../support/collections";

// What the published types have. Everything else on a stack or a resource is ours, and its values can hold secrets.
const STACK_FIELDS = ["name", "kind", "file", "evidence", "isDestroyed", "resources"] satisfies (keyof Stack)[];
const RESOURCE_FIELDS = ["stack", "type", "address", "action", "imported", "tainted"] satisfies (keyof Resource)[];
const TOPOLOGY_FIELDS = [
  "instances",
  "topics",
  "groups",
  "producers",
  "accounts",
  "grants",
] satisfies (keyof Topology)[];

/** A frozen object whose fields are worked out when they are first read. */
function lazyObject(fields: readonly string[], read: (field: string) => unknown, methods: object = {}): object {
  const object = { ...methods };
  for (const field of fields) Object.defineProperty(object, field, { enumerable: true, get: lazy(() => read(field)) });
  return Object.freeze(object);
}

function fieldsOf(original: object): readonly string[] {
  if ("secrets" in original) return STACK_FIELDS;
  if ("action" in original) return RESOURCE_FIELDS;
  return Object.keys(original).filter((field) => field !== "configPath");
}

/** A read-only copy of a change, with no raw values and no sensitive strings. It is made only as far as it is read. */
export class PublicModel {
  readonly change: Change;
  private readonly copies = new Map<object, object>();
  private readonly originals = new Map<unknown, object>();
  private readonly mask: (text: string) => string;

  constructor(change: Change) {
    this.mask = maskOf(change.stacks.map((stack) => stack.secrets));
    this.change = lazyObject(["stacks", "before", "after"], (field) =>
      field === "before" || field === "after" ? this.copyTopology(change[field]) : this.copy(change.stacks),
    ) as Change;
  }

  originalOf<T extends object>(copy: T | undefined): T | undefined {
    return this.originals.get(copy) as T | undefined;
  }

  private copyTopology(topology: Topology): object {
    const methods: Pick<Topology, "subjectOf" | "instance"> = {
      subjectOf: (resource) => this.copy(topology.subjectOf(this.originalOf(resource))),
      instance: (identity) => this.copy(topology.instances.find((each) => this.mask(each.identity) === identity)),
    };
    return lazyObject(TOPOLOGY_FIELDS, (field) => this.copy(Reflect.get(topology, field)), methods);
  }

  private copy<T>(value: T): T {
    if (typeof value === "string") return this.mask(value) as T;
    if (typeof value !== "object" || value === null) return value;
    return cached(this.copies, value, () => this.copyObject(value)) as T;
  }

  private copyObject(original: object): object {
    if (isUnknown(original)) return Object.freeze(original);
    if (Array.isArray(original)) return Object.freeze(original.map((item: unknown) => this.copy(item)));
    if (original instanceof Map) {
      return new Map([...(original as Map<unknown, unknown>)].map(([key, item]) => [this.copy(key), this.copy(item)]));
    }
    const copy = lazyObject(fieldsOf(original), (field) => this.copy(Reflect.get(original, field)));
    this.originals.set(copy, original);
    return copy;
  }
}
