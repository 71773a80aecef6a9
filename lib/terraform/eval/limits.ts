import { InputError } from "../../support/input-error";
import { figure } from "../../support/words";

/** Past these, an expression is refused. `docs/terraform.md` states them. */
const LIMITS = {
  "characters in a string": 16_000_000,
  "values in a collection": 5_000_000,
  "levels of nested values": 500,
  "steps to evaluate": 5_000_000,
} as const;

/** A long string counts as one value for each of this many characters. */
export const CHARACTERS_PER_VALUE = 32;

// What slow work counts towards the limit on steps. One step is the time of a plain operation.
export const STEPS_PER_ELEMENT = 4;
export const STEPS_PER_CONVERTED_VALUE = 6;
export const STEPS_PER_ERROR_OR_UNKNOWN = 25;
export const STEPS_PER_LIBRARY_CALL = 50;
export const STEPS_PER_FRACTION = 200;

/** `evaluate` throws it again with the place of the expression. */
export class LimitError extends InputError {
  constructor(readonly reason: string) {
    super("the configuration", reason);
  }
}

export function checkLimit(amount: number, unit: keyof typeof LIMITS): void {
  if (amount > LIMITS[unit])
    throw new LimitError(`an expression needs more than the limit of ${figure(LIMITS[unit])} ${unit}`);
}
