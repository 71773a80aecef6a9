import { InvalidArgumentError, program } from "commander";
import { recordCases } from "./stored-case";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

void program
  .description("Run both engines on random changes, and store what they did")
  .argument("<folder>")
  .argument("<count>", "how many distinct changes", wholeNumber)
  .argument("<first seed>", "where to start", wholeNumber)
  .action(recordCases)
  .parseAsync();
