import type { UnknownCause } from "../../model/possible-loss";
import { identityOf, isUnknown, unknown, type Unknown } from "../../model/unknown";
import { isRecord } from "../../model/values";
import { cached } from "../../support/collections";
import { fromPlain, toPlain } from "../eval/plain";
import { ANY } from "../eval/types";
import { holdsUnrepeatable, unknownValue } from "../eval/unknown";
import type { Cause, UnknownValue, Value } from "../eval/value";
import { objectValue, tupleValue } from "../eval/values";

/** The evaluator's unknown behind each of the model's. It knows more: its inputs, and why it is unknown. */
const evaluated = new WeakMap<Unknown, UnknownValue>();

/** Equal for two unknowns only if they are written alike and their inputs are the same. */
export function inputsOf(value: Unknown): string {
  return evaluated.get(value)?.identity ?? identityOf(value);
}

export function causesOf(value: unknown): readonly UnknownCause[] {
  if (isUnknown(value)) return evaluated.get(value)?.causes ?? [];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(causesOf) : [];
}

function keyOf({ identity, isNew }: UnknownValue): string {
  return isNew ? `new ${identity}` : identity;
}

/** Converts between the evaluator's values and the plain ones that plans, states and rules have, for one stack. */
export class ModelValues {
  private readonly usesOfTemplate = new Map<string, number>();

  constructor(
    private readonly stack: string,
    /** Takes the strings that are sensitive. */
    private readonly secrets = new Set<string>(),
    /** Shared by the stacks that are planned together, so that an unknown stays the same in a stack that reads it. */
    private readonly unknowns = new Map<string, Unknown>(),
  ) {}

  /** An unknown that is computed from nothing, or from inputs that the fingerprint stands for. */
  unknown(expression: string, cause: Cause, { fingerprint = "", isNew = false, type = ANY } = {}): UnknownValue {
    return unknownValue(expression, cause, { identity: `${this.stack} ${expression} ${fingerprint}`, isNew, type });
  }

  toModel(value: Value): unknown {
    this.noteSecrets(value, false);
    return value.kind === "string" ? value.value : toPlain(value, this.toUnknown);
  }

  fromModel(plain: unknown): Value {
    if (isUnknown(plain)) return this.fromUnknown(plain);
    if (Array.isArray(plain)) return tupleValue(plain.map((item) => this.fromModel(item)));
    if (!isRecord(plain)) return fromPlain(plain ?? null);
    return objectValue(Object.entries(plain).map(([key, item]) => [key, this.fromModel(item)] as const));
  }

  private readonly toUnknown = (value: UnknownValue): Unknown =>
    cached(this.unknowns, keyOf(value), () => {
      const converted = unknown(this.templateOf(value), this.stack, value.isNew);
      evaluated.set(converted, value);
      return converted;
    });

  /** The model tells unknown names apart by their text, and two calls of `uuid()` have the same text. */
  private templateOf(value: UnknownValue): string {
    if (!holdsUnrepeatable(value)) return value.template;
    const uses = (this.usesOfTemplate.get(value.template) ?? 0) + 1;
    this.usesOfTemplate.set(value.template, uses);
    return uses === 1 ? value.template : `${value.template} #${uses}`;
  }

  private noteSecrets(value: Value, isInSecret: boolean): void {
    const isSecret = isInSecret || value.marks?.isSensitive === true;
    if (value.kind === "string" && isSecret) this.secrets.add(value.value);
    else if ("items" in value) for (const item of value.items) this.noteSecrets(item, isSecret);
    else if ("entries" in value) for (const item of value.entries.values()) this.noteSecrets(item, isSecret);
  }

  private fromUnknown(plain: Unknown): UnknownValue {
    const value = evaluated.get(plain) ?? this.unknown(plain.template, { kind: "resource", name: plain.template });
    this.unknowns.set(keyOf(value), plain);
    return value;
  }
}
