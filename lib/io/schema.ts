import type { ErrorObject, ValidateFunction } from "ajv";
import { isRecord, own, recordOf, type Values } from "../model/values";
import { nearest } from "../support/words";
import type { Mistake } from "./mistake";
import { placeholder } from "../render/template";
import { keysOf, mistakeOf, pathOf, typesOf, type JsonSchema } from "./schema-messages";

/** The value as the schema spells it, when it differs only as people type: `fifo`, `"5"`, `"true"`, or nothing. */
function respelt(value: unknown, schema: JsonSchema): unknown {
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

/** Reports what breaks a schema and mends it in place, so that one run can go on to find every other fault. */
class Mender {
  readonly mistakes: Mistake[] = [];
  private readonly standIns = new Set<unknown>();
  private readonly reported = new Set<string>();

  constructor(private readonly root: Values) {}

  /** Whether anything was changed. */
  mend(errors: readonly ErrorObject[]): boolean {
    // A mistyped key is put right first, so that the key it stands for is not also reported as missing.
    const strays = errors.filter((error) => error.keyword === "additionalProperties");
    const touched = new Set<string>();
    const changes = (strays.length > 0 ? strays : errors).map((error) => {
      if (error.keyword === "additionalProperties") return this.renameKey(error);
      if (error.keyword === "required") return this.fillKey(error);
      return !touched.has(error.instancePath) && touched.add(error.instancePath) && this.replaceValue(error);
    });
    return changes.includes(true);
  }

  private report(error: ErrorObject): void {
    if (this.standIns.has(error.data)) return;
    const mistake = mistakeOf(error);
    const key = `${error.instancePath}\n${mistake.path.at(-1)}\n${mistake.message}`;
    if (!this.reported.has(key)) this.mistakes.push(mistake);
    this.reported.add(key);
  }

  private standIn<T>(value: T): T {
    this.standIns.add(value);
    return value;
  }

  private unknownValue(): string {
    return this.standIn(placeholder(this.standIns.size + 1));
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
    const schema = recordOf(error.parentSchema) as JsonSchema;
    const isStandIn = this.standIns.has(error.data);
    let value = isStandIn ? undefined : respelt(error.data, schema);
    if (value === undefined) {
      this.report(error);
      if (schema.type === "array") value = this.standIn([this.unknownValue()]);
      else if (schema.type === "object" && !isRecord(error.data)) value = this.standIn({});
      else if (schema.type !== "object" && !isStandIn) value = this.unknownValue();
      else return false;
    }
    const path = pathOf(error);
    const key = path.pop() ?? "";
    const parent = path.reduce((inside, step) => inside[step] as Values, this.root);
    parent[key] = value;
    return true;
  }
}

/** Every way in which the data breaks the schema. Afterwards it has the schema's shape, with placeholders. */
export function conform(data: Values, validate: ValidateFunction): Mistake[] {
  const mender = new Mender(data);
  while (!validate(data) && mender.mend(validate.errors ?? []));
  return mender.mistakes;
}
