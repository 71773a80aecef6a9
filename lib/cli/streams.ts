import { readline } from "../io/lazy-modules";

export function hasColors(): boolean {
  return process.stdout.isTTY && process.stdout.hasColors();
}

export function print(stream: "stdout" | "stderr", text: string): void {
  process[stream].write(text);
}

/** Asks one question on the terminal. The answer is undefined after Ctrl-C or Ctrl-D, or the signal. */
export function ask(question: string, signal?: AbortSignal): Promise<string | undefined> {
  const { createInterface } = readline();
  const terminal = createInterface({ input: process.stdin, output: process.stdout, signal });
  return new Promise((resolve) => {
    terminal.once("close", () => resolve(undefined));
    terminal.question(question, (answer) => {
      resolve(answer);
      terminal.close();
    });
  });
}
