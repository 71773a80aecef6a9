import { identityOf } from "../io/paths";

const inputs = new Set<string>();

export function noteInput(file: string): void {
  inputs.add(file);
}

export function isInput(file: string): boolean {
  const identity = identityOf(file);
  return identity !== undefined && [...inputs].some((input) => identityOf(input) === identity);
}
