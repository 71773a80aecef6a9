import { compare } from "../../support/collections";

const ABOVE_SURROGATES = /[\ud800-\uffff]/;

/** Terraform sorts by UTF-8 bytes. JavaScript's order differs from that for emoji and a few other characters. */
export function compareText(a: string, b: string): number {
  if (!ABOVE_SURROGATES.test(a) || !ABOVE_SURROGATES.test(b)) return compare(a, b);
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

const GO_ESCAPES = new Map(
  Object.entries({
    "\x07": "a",
    "\b": "b",
    "\f": "f",
    "\n": "n",
    "\r": "r",
    "\t": "t",
    "\v": "v",
    '"': '"',
    "\\": "\\",
  }),
);

/** Quotes as Go does, which decides the order of the objects in a set. */
export function goQuote(text: string): string {
  const escaped = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (character) => {
    const code = character.codePointAt(0) ?? 0;
    const hex = (digits: number): string => code.toString(16).padStart(digits, "0");
    if (code < 0x80) return `\\${GO_ESCAPES.get(character) ?? `x${hex(2)}`}`;
    return code <= 0xffff ? `\\u${hex(4)}` : `\\U${hex(8)}`;
  });
  return `"${escaped}"`;
}
