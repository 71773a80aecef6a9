import { InvalidArgumentError, Option, type Command } from "commander";
import path from "node:path";
import { disk } from "../io/files";
import type { Review } from "../model/finding";
import { formatReview, FORMATS, type Format } from "../report/formats";
import { InputError } from "../support/input-error";
import { joined } from "../support/words";
import { choiceOption, outputOption, repeatable } from "./options";
import { writeFiles } from "../io/write-files";
import { assertIsNotAnInput, formatOptions } from "./output";
import { print } from "./streams";

interface Destination {
  readonly format: Format;
  /** Undefined or "-" for standard output. */
  readonly file: string | undefined;
}

export interface ReportFlags {
  readonly format: Format;
  readonly output?: string;
  readonly report?: readonly Destination[];
}

function readDestination(value: string): Destination {
  const [, name, file] = /^(\w+)=(.+)$/s.exec(value) ?? [];
  const format = FORMATS.find((each) => each === name);
  if (!format) throw new InvalidArgumentError(`Write FORMAT=FILE, where FORMAT is ${joined(FORMATS, "or")}.`);
  return { format, file };
}

export function addReportOptions(command: Command): Command {
  const report = new Option("--report <format=file>", "also write the report in this format to this file");
  return command
    .addOption(choiceOption("--format <name>", "the format of the report", FORMATS))
    .addOption(outputOption())
    .addOption(repeatable(report, readDestination));
}

/** Writes one review in every format that was asked for: all of the files, or none. */
export function writeReports(review: Review, { format, output, report = [] }: ReportFlags): void {
  const files = new Map<string, string>();
  let printed = "";
  for (const destination of [{ format, file: output }, ...report]) {
    const file = destination.file === "-" ? undefined : destination.file;
    const text = formatReview(review, destination.format, formatOptions(file));
    if (file === undefined) {
      printed += text;
      continue;
    }
    assertIsNotAnInput(file);
    if (files.has(path.resolve(file))) throw new InputError(disk.label(file), "two reports would be written to it");
    files.set(path.resolve(file), text);
  }
  writeFiles(files);
  print("stdout", printed);
}
