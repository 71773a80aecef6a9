import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { folderWith, ROOT } from "../support/files";

test("an interrupt while files are written ends the process, and leaves no temporary file", () => {
  const folder = folderWith();
  const script = `
    const fs = require("node:fs");
    const { writeFileSync } = fs;
    fs.writeFileSync = (...args) => (writeFileSync(...args), String(args[0]).includes("/a.") && process.kill(process.pid, "SIGINT"));
    const { writeFiles } = require(${JSON.stringify(path.join(ROOT, "lib/io/write-files.ts"))});
    writeFiles(new Map(["a", "b"].map((name) => [${JSON.stringify(folder)} + "/" + name, name])));`;
  const { signal } = spawnSync(process.execPath, ["--require", "tsx/cjs", "--eval", script], { cwd: ROOT });
  expect([signal, readdirSync(folder)]).toEqual(["SIGINT", ["a", "b"]]);
});
