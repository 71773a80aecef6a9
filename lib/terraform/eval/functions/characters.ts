import { lazy } from "../../../support/collections";
import { cannotTell } from "../errors";

const ONE_CHARACTER_EACH = /^[\n\t -~]*$/;
/** `Intl.Segmenter` takes quadratic time in Node 20. */
const LONGEST_SEGMENTED_TEXT = 20_000;

const segmenter = lazy(() => new Intl.Segmenter("en"));

/** Terraform counts what a reader sees as one character, such as a letter with its accents. */
export function charactersOf(text: string): string[] {
  if (ONE_CHARACTER_EACH.test(text)) return text.split("");
  if (text.length > LONGEST_SEGMENTED_TEXT) cannotTell();
  return Array.from(segmenter().segment(text), ({ segment }) => segment);
}
