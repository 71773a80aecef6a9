// A registered symbol, not `instanceof`: a team's own rule may be loaded beside another copy of this module.
const UNKNOWN: unique symbol = Symbol.for("rocketmq-iac.unknown");

/** A value that only Terraform will know. Two unknowns are the same value when all three fields agree. */
export interface Unknown {
  readonly [UNKNOWN]: true;
  /** The value as a Terraform template, such as `DLQ-${var.name}`. */
  readonly template: string;
  /** The id of the stack in which the template has its meaning. */
  readonly stack: string;
  /** Made by a resource that this change creates, so it differs from everything that is deployed. */
  readonly isNew: boolean;
}

export type MaybeUnknown<T> = T | Unknown;

class UnknownValue implements Unknown {
  constructor(
    readonly template: string,
    readonly stack: string,
    readonly isNew: boolean,
  ) {}

  get [UNKNOWN](): true {
    return true;
  }
}

export function unknown(template: string, stack: string, isNew = false): Unknown {
  return new UnknownValue(template, stack, isNew);
}

export function isUnknown(value: unknown): value is Unknown {
  return typeof value === "object" && value !== null && (value as Unknown)[UNKNOWN] === true;
}

/** The value, or undefined when it is unknown. */
export function known<T>(value: MaybeUnknown<T> | undefined): T | undefined {
  return isUnknown(value) ? undefined : value;
}

/** An unknown name is shown as its template, so that two uses of one expression name one thing. */
export function nameOf(value: MaybeUnknown<string>): string {
  return typeof value === "string" ? value : value.template;
}

export function isKnownName(name: string): boolean {
  return !name.includes("${");
}

export function identityOf(value: MaybeUnknown<string>): string {
  return typeof value === "string" ? value : `${value.stack}\n${value.isNew}\n${value.template}`;
}

const MASK = "(sensitive value";

/** Gives each sensitive name a placeholder, the same on both sides of a change, so that no output can hold it. */
export function maskOf(secrets: readonly ReadonlySet<string>[]): (name: string) => string {
  const all = new Set(secrets.flatMap((each) => [...each]));
  if (all.size === 0) return (name) => name;
  const masks = new Map<string, string>();
  return (name) => {
    if (all.has(name) && !masks.has(name)) masks.set(name, `${MASK} ${masks.size + 1})`);
    return masks.get(name) ?? name;
  };
}

export function isMasked(name: string): boolean {
  return name.startsWith(MASK);
}

/** Whether it is the real name, and not a placeholder for one that is unknown or sensitive. */
export function isReadableName(name: string): boolean {
  return isKnownName(name) && !isMasked(name);
}
