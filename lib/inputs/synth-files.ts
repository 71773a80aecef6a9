import path from "node:path";
import { disk, readText } from "../io/files";
import { relativePosixPath } from "../io/paths";
import { writeFiles } from "../io/write-files";
import type { Values } from "../model/values";
import { InputError } from "../support/input-error";
import type { ConfigurationInput } from "./input";
import { formatSourceMap, SOURCE_MAP_FILE, type SourceMapEntry } from "./source-map";

export const SYNTH_FOLDER = "rocketmq.out";
export const SYNTH_FILE = "main.tf.json";

const MARK = "Written by rocketmq-iac synth. Edit the manifest, not this file.";

/** Only a file with this comment is ever overwritten. */
export function withSynthMark(document: object): Values {
  return { "//": MARK, ...document };
}

export function assertSynthCanWrite(folder: string): void {
  const file = path.join(folder, SYNTH_FILE);
  if (disk.kindOf(file) && !readText(disk, file).includes(MARK)) {
    const advice = "rocketmq-iac did not write it, and will not overwrite it; choose another --out";
    throw new InputError(disk.label(file), advice);
  }
}

/** Writes a manifest's Terraform JSON, with the lines that its resources come from, and gives the file. */
export function writeSynthFiles(input: ConfigurationInput, document: object, folder: string): string {
  const file = path.join(folder, SYNTH_FILE);
  const entries = (input.manifest?.addresses ?? []).flatMap((address): SourceMapEntry[] => {
    const position = input.locate?.(address);
    if (!position) return [];
    return [[address, relativePosixPath(folder, position.file), position.line, position.column ?? 1]];
  });
  writeFiles(
    new Map([
      [file, `${JSON.stringify(withSynthMark(document), null, 2)}\n`],
      [path.join(folder, SOURCE_MAP_FILE), formatSourceMap(entries)],
    ]),
  );
  return file;
}
