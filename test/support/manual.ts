import { chmodSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { CLI } from "./cli";
import { folderWith } from "./files";

export const blocksOf = (page: string) =>
  [...readFileSync(page, "utf8").matchAll(/^```(\w+)\n([^]*?)^```$/gm)].map(([, language, code = ""]) => ({
    language,
    code,
  }));

/** A block that stands for a file begins with the file's name in a comment. */
export const fileNameOf = (code: string) => /^# (\S+)\n/.exec(code)?.[1];

/** A PATH on which `rocketmq-iac` and `npx rocketmq-iac` run the build. */
export function pathWithCommand() {
  const bin = folderWith({
    "rocketmq-iac": `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    npx: '#!/bin/sh\nexec "$@"\n',
  });
  for (const name of readdirSync(bin)) chmodSync(path.join(bin, name), 0o755);
  return `${bin}:${process.env.PATH}`;
}

/** The commands of a console block, as a script that prints each one before it runs it, and stops at exit 2. */
export const scriptOf = (code: string) =>
  code
    .replace(/^(?!\$ ).*\n/gm, "")
    .replace(/^\$ (.*)/gm, (line, command) => `echo '${line}'; ${command}; [ $? -lt 2 ] || exit`);

/** What that script must print. A line with only `…` stands for any lines. */
export const outputOf = (code: string) =>
  new RegExp(`^${code.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replace(/^…\n/gm, "[^]*?")}$`);
