import { levenshtein } from "./libraries";

const LONGEST_QUOTE = 160;
const LONGEST_LIST = 5;

/** A name in quotes, on one line whatever it holds. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text);
}

/** `topic "orders"` */
export function describe(subject: { readonly kind: string; readonly name: string }): string {
  return `${subject.kind} ${quote(subject.name)}`;
}

/** `a, b and c` */
export function joined(items: readonly string[], conjunction: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** `a, b, c and 7 more` */
export function firstFew(items: readonly string[], most = LONGEST_LIST): string {
  const shown = items.slice(0, most);
  return joined(items.length > most ? [...shown, `${figure(items.length - most)} more`] : shown);
}

/** `topics "a" and "b"`: sorted, and cut short when there are many. */
export function named(noun: string, subjects: readonly { readonly name: string }[]): string {
  const names = subjects.map((subject) => subject.name).sort();
  return `${noun}${names.length === 1 ? "" : "s"} ${firstFew(names.map(quote))}`;
}

/** `a list`, `an object` */
export function withArticle(noun: string): string {
  return `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

/** `1 topic`, `2,000 topics` */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

/** Thousands separated and at most two decimals. Loading `Intl` would cost more than a small check. */
export function figure(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) < 1000) return String(value);
  const [whole = "", fraction] = String(Math.round(value * 100) / 100).split(".");
  return whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
}

/** `620 ms`, `15.81 s`, `4 h 45 min 40 s` */
export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${figure(milliseconds)} ms`;
  if (milliseconds < 60_000) return `${figure(milliseconds / 1000)} s`;
  const seconds = Math.round(milliseconds / 1000);
  const parts = { h: Math.floor(seconds / 3600), min: Math.floor(seconds / 60) % 60, s: seconds % 60 };
  return Object.entries(parts)
    .filter(([, amount]) => amount > 0)
    .map(([unit, amount]) => `${figure(amount)} ${unit}`)
    .join(" ");
}

const MOST_CANDIDATES = 500;

/** The candidate that a mistyped word most likely means. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  if (candidates.length === 0 || candidates.length > MOST_CANDIDATES || word.length > LONGEST_QUOTE) return undefined;
  const plain = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const plainCandidates = candidates.map(plain);
  const { closest, distance } = levenshtein();
  const best = closest(plain(word), plainCandidates);
  const isClose = distance(plain(word), best) <= Math.max(best.length > 3 ? 2 : 1, best.length / 4);
  return isClose ? candidates[plainCandidates.indexOf(best)] : undefined;
}

/** `did you mean "x"? `, or "". */
export function didYouMean(word: string, candidates: readonly string[]): string {
  const match = nearest(word, candidates);
  return match === undefined ? "" : `did you mean ${quote(match)}? `;
}
