import type { ErrorObject, ValidateFunction } from "ajv";
import { isRecord, own, recordOf, type Values } from "../model/values";
import { nearest } from "../support/words";
import type { Mistake, Path } from "./mistake";
import { invalidValueToken } from "../model/invalid-value-token";
import type { YamlFile } from "./yaml";
import { keysOf, mistakeOf, pathOf, typesOf, type JsonSchema } from "./schema-messages";

/** The value in the form that the schema wants, when it differs only as people type: `fifo`, `"5"`, `"true"`, or nothing. */
function normalized(value: unknown, schema: JsonSchema): unknown {
  const types = typesOf(schema);
  if (value === null) return types.length === 1 && types[0] === "object" ? {} : undefined;
  if (typeof value !== "string") return undefined;
  const word = value.trim().toLowerCase();
  if (schema.enum) return schema.enum.find((allowed) => String(allowed).toLowerCase() === word);
  if (types.includes("boolean") && ["true", "false"].includes(word)) return word === "true";
  return types.some((type) => type === "number" || type === "integer") && /^\d+(\.\d+)?$/.test(word)
    ? Number(word)
    : undefined;
}

/** The keys whose value is the name of something. */
const NAME_KEYS: readonly unknown[] = ["topic", "account", "resource", "resourceName", "stack"];

/** Whether YAML took for a number, a boolean or null what was meant as text. `fallback: false` is not: it means "none". */
function isMeantAsText(value: unknown, path: Path, schema: JsonSchema): boolean {
  if (!typesOf(schema).includes("string") || schema.enum) return false;
  if (typeof value === "number") return true;
  const key = String(path.at(-1));
  return (typeof value === "boolean" || value === null) && (NAME_KEYS.includes(key) || /^\d+$/.test(key));
}

/** Reports what breaks a schema and fixes it in place, so that one run can go on to find every other mistake. */
class SchemaFixer {
  readonly mistakes: Mistake[] = [];
  private readonly substitutes = new Set<unknown>();
  private readonly reported = new Set<string>();

  constructor(private readonly source: YamlFile) {}

  /** Whether anything was changed. */
  fix(errors: readonly ErrorObject[]): boolean {
    // A mistyped key is corrected first, so that the key it stands for is not also reported as missing.
    const unknownKeys = errors.filter((error) => error.keyword === "additionalProperties");
    if (unknownKeys.length > 0) return unknownKeys.map((error) => this.renameKey(error)).includes(true);
    const replaced = new Set<string>();
    const changes = errors.map((error) => {
      if (error.keyword === "required") return this.fillKey(error);
      if (replaced.has(error.instancePath)) return false;
      replaced.add(error.instancePath);
      return this.replaceValue(error);
    });
    return changes.includes(true);
  }

  private report(error: ErrorObject): void {
    if (this.substitutes.has(error.data)) return;
    const mistake = mistakeOf(error);
    const key = `${error.instancePath}\n${mistake.path.at(-1)}\n${mistake.message}`;
    if (!this.reported.has(key)) this.mistakes.push(mistake);
    this.reported.add(key);
  }

  private substitute<T>(value: T): T {
    this.substitutes.add(value);
    return value;
  }

  private unknownValue(): string {
    return this.substitute(invalidValueToken(this.substitutes.size + 1));
  }

  private renameKey(error: ErrorObject): boolean {
    this.report(error);
    const object = error.data as Values;
    const key = String(error.params.additionalProperty);
    const meant = nearest(key, keysOf(recordOf(error.parentSchema)));
    if (meant !== undefined && !Object.hasOwn(object, meant)) object[meant] = own(object, key);
    return Reflect.deleteProperty(object, key);
  }

  private fillKey(error: ErrorObject): boolean {
    this.report(error);
    (error.data as Values)[String(error.params.missingProperty)] = this.unknownValue();
    return true;
  }

  private replaceValue(error: ErrorObject): boolean {
    const path = pathOf(error);
    const value = this.corrected(error, path) ?? this.substituteFor(error);
    if (value === undefined) return false;
    const parent = path.slice(0, -1).reduce((inside, step) => inside[step] as Values, this.source.data as Values);
    parent[path.at(-1) ?? ""] = value;
    return true;
  }

  /** What the value was meant to be, where that is certain. */
  private corrected({ data, parentSchema }: ErrorObject, path: Path): unknown {
    const schema = recordOf(parentSchema) as JsonSchema;
    if (this.substitutes.has(data)) return undefined;
    return isMeantAsText(data, path, schema) ? this.source.textAt(path) || undefined : normalized(data, schema);
  }

  /** Reports a wrong value, and gives one of the right shape to take its place. */
  private substituteFor(error: ErrorObject): unknown {
    this.report(error);
    const { type } = recordOf(error.parentSchema) as JsonSchema;
    if (type === "array") return this.substitute([this.unknownValue()]);
    if (type === "object") return isRecord(error.data) ? undefined : this.substitute({});
    return this.substitutes.has(error.data) ? undefined : this.unknownValue();
  }
}

/** Every way in which a file's data breaks the schema. Afterwards the data has the schema's shape. */
export function conform(source: YamlFile, validate: ValidateFunction): Mistake[] {
  const fixer = new SchemaFixer(source);
  while (!validate(source.data ?? {})) {
    const hasChanged = fixer.fix(validate.errors ?? []);
    if (!hasChanged) break;
  }
  return fixer.mistakes;
}
