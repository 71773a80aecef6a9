/** The input cannot be checked. The message names the file and the cause, and quotes nothing from a plan or state. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(file: string, cause: string) {
    super(`${file}: ${cause}`);
  }
}
