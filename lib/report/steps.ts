import type { Step } from "../model/finding";
import { printable } from "./common";

function indented(mark: string, words: string): string[] {
  return words.split("\n").map((line, index) => `  ${index === 0 ? mark : " ".repeat(mark.length)}${printable(line)}`);
}

/** The numbers go on from the steps that are done. */
export function formatSteps(steps: readonly Step[], done = 0): string {
  const blocks = steps.map(({ title, edits, commands, loses }, index) =>
    [
      `Step ${done + index + 1} of ${done + steps.length}: ${title}`,
      ...edits.flatMap((edit) => indented("- ", edit)),
      ...commands.flatMap((command) => indented("$ ", command)),
      ...(loses.length > 0 ? loses.flatMap((loss) => indented("loses: ", loss)) : ["  loses nothing"]),
    ].join("\n"),
  );
  return `${blocks.join("\n\n")}\n`;
}
