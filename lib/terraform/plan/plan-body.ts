import { isWithin, KEY } from "../../model/address";
import {
  isRecord,
  listOf,
  own,
  recordOf,
  recordsOf,
  stringOf,
  stringsOf,
  valueAt,
  type ArgumentPath,
  type Values,
} from "../../model/values";
import type { Attribute, Block, Body, Opaque, Reference } from "../syntax/tree";

const STEP = new RegExp(`${KEY}|[^.[]+`, "g");

function stepOf(text: string): string | number {
  if (!text.startsWith("[")) return text;
  const key = text.slice(1, -1).replace(/([$%])\1\{/g, "$1{");
  try {
    return JSON.parse(key) as string | number;
  } catch {
    // Terraform has a few escapes that JSON lacks.
    return key.slice(1, -1);
  }
}

function parseReference(text: string): Reference {
  const [root = "", ...steps] = text.match(STEP) ?? [];
  return [root, ...steps.map(stepOf)];
}

/** A plan lists each reference and then its parents; only the first of such a run was written. */
export function writtenReferences(expression: unknown): string[] {
  const isParent = (reference: string, previous: string | undefined): boolean =>
    previous !== undefined && previous !== reference && isWithin(previous, reference);
  return stringsOf(own(expression, "references")).filter((each, index, all) => !isParent(each, all[index - 1]));
}

function opaqueAttribute(name: string, references: readonly string[]): Attribute {
  const expression: Opaque = { kind: "opaque", references: references.map(parseReference), range: undefined };
  return { name, expression, bareExpression: expression, constantExpression: expression, range: undefined };
}

/** Where a plan keeps the arguments that are not among a block's `expressions`. */
const FIELDS = new Map([
  ["count", "count_expression"],
  ["for_each", "for_each_expression"],
  ["value", "expression"],
]);

/** A block of a plan's `configuration`. It shows what each argument refers to, but not how. */
export class PlanBody implements Body {
  constructor(
    private readonly expressions: unknown,
    /** The resource, module call or output itself. A nested block has none. */
    private readonly entry?: Values,
  ) {}

  names(): readonly string[] {
    const fields = [...FIELDS].filter(([, field]) => this.entry?.[field]).map(([name]) => name);
    const names = isRecord(this.expressions) ? Object.keys(this.expressions) : [];
    return [...names, ...fields, ...(this.entry?.depends_on ? ["depends_on"] : [])];
  }

  attribute(name: string): Attribute | undefined {
    if (name === "depends_on" && this.entry?.depends_on) return opaqueAttribute(name, stringsOf(this.entry.depends_on));
    const expression = own(this.expressions, name) ?? own(this.entry, FIELDS.get(name) ?? "");
    return isRecord(expression) ? opaqueAttribute(name, writtenReferences(expression)) : undefined;
  }

  attributes(): readonly Attribute[] {
    return this.names().flatMap((name) => this.attribute(name) ?? []);
  }

  blocks(type: string): readonly Block[] {
    const bodies = recordsOf(own(this.expressions, type));
    return bodies.map((body) => ({ type, labels: [], body: new PlanBody(body), range: undefined }));
  }

  /** The first thing that an argument refers to, as the plan writes it. */
  firstReferenceAt(path: ArgumentPath): string | undefined {
    return stringOf(listOf(own(valueAt(recordOf(this.expressions), path), "references"))[0]);
  }

  locate(): undefined {
    return undefined;
  }
}
