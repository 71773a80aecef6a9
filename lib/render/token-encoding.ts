import { isInvalidValueToken } from "../model/invalid-value-token";
import { escapeText } from "./template";

/** How to recognise a token: a value that takes the place of an expression which only Terraform can work out. */
export interface TokenEncoding {
  /** A user's text as a string of Terraform JSON: its tokens stay, and all else is taken as it is. */
  escape(text: string): string;
  isListToken(list: readonly string[]): boolean;
  isNumberToken(value: number): boolean;
}

/** A manifest has no tokens. */
export const NO_TOKENS: TokenEncoding = { escape: escapeText, isListToken: () => false, isNumberToken: () => false };

/** A manifest with mistakes has a token in place of each wrong value. */
export const INVALID_VALUE_TOKENS: TokenEncoding = {
  ...NO_TOKENS,
  escape: (text) => (isInvalidValueToken(text) ? text : escapeText(text)),
};
