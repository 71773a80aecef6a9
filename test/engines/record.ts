import { program } from "commander";
import { wholeNumber } from "./command-line";
import { recordCases } from "./stored-case";

void program
  .description("Run both engines on random changes, and store what they did")
  .argument("<folder>")
  .argument("<count>", "how many distinct changes", wholeNumber)
  .argument("<first seed>", "where to start", wholeNumber)
  .action(recordCases)
  .parseAsync();
