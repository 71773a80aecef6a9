import type { Step } from "../model/finding";
import { printable } from "./common";

function indented(mark: string, words: string): string[] {
  return words.split("\n").map((line, index) => `  ${index === 0 ? mark : " ".repeat(mark.length)}${printable(line)}`);
}

export function formatSteps(steps: readonly Step[]): string {
  const blocks = steps.map(({ title, edits, commands, loses }, index) =>
    [
      `Step ${index + 1} of ${steps.length}: ${title}`,
      ...edits.flatMap((edit) => indented("- ", edit)),
      ...commands.flatMap((command) => indented("$ ", command)),
      ...(loses.length > 0 ? loses.flatMap((loss) => indented("loses: ", loss)) : ["  loses nothing"]),
    ].join("\n"),
  );
  return `${blocks.join("\n\n")}\n`;
}
