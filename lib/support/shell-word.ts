import { shellQuote } from "./libraries";

/** One word of a command that a user can paste into a shell. */
export const shellWord = (word: string): string => shellQuote().quote([word]);
