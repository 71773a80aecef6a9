import { isInvalidValueToken } from "../model/invalid-value-token";
import { escapeText } from "./template";

/** How the values that a stack declares stand for expressions, which only Terraform can work out. */
export interface TokenEncoding {
  /** A user's text as a string of Terraform JSON: its tokens stay, and all else is taken as it is. */
  escape(text: string): string;
  isListToken(list: readonly string[]): boolean;
  isNumberToken(value: number): boolean;
}

/** A manifest has no tokens. */
export const NO_TOKENS: TokenEncoding = { escape: escapeText, isListToken: () => false, isNumberToken: () => false };

/** A manifest with mistakes has one in place of each wrong value. */
export const INVALID_VALUE_TOKENS: TokenEncoding = {
  ...NO_TOKENS,
  escape: (text) => (isInvalidValueToken(text) ? text : escapeText(text)),
};
