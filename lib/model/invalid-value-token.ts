/** Stands for a value already reported as wrong, so that the rest can be rendered and checked. It is never written. */
export function invalidValueToken(index: number): string {
  return `\${TfToken[invalid.${index}]}`;
}

export function isInvalidValueToken(text: string): boolean {
  return /^\$\{TfToken\[invalid\.\d+\]\}$/.test(text);
}
