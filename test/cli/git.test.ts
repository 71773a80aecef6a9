import { renameSync, rmSync } from "node:fs";
import path from "node:path";
import { manifest, topicsNamed } from "../support/builders";
import { cli, commitAll, git } from "../support/cli";
import { folderWith, writeInto } from "../support/files";
import { describeWith } from "../support/programs";

const withTopics = (...names: string[]) => manifest({ topics: topicsNamed(...names) });

describeWith(["git"], "--against git:REF", () => {
  const repository = () => {
    const root = folderWith({ "infra/mq.json": withTopics("a", "b", "c", "d"), ".gitignore": "generated" });
    commitAll(root);
    return root;
  };
  const against = (cwd: string, ...args: string[]) => cli(["check", "--against", "git:main", ...args], { cwd });

  test("compares a file with itself at that commit, from any folder", () => {
    const root = writeInto(repository(), { "infra/mq.json": withTopics("a", "b", "c") });
    for (const [cwd, file] of [
      [root, "infra/mq.json"],
      [path.join(root, "infra"), "mq.json"],
    ] as const) {
      expect(against(cwd, file)).toMatchObject({ status: 1, stdout: expect.stringContaining('topic "d" is deleted') });
    }
  });

  test("a file that the base lacks is a first deploy", () => {
    expect(against(writeInto(repository(), { "new.json": withTopics("a") }), "new.json").status).toBe(0);
  });

  test("a deleted file is a stack removed whole", () => {
    const root = repository();
    rmSync(path.join(root, "infra"), { recursive: true });
    expect(against(root, "infra/mq.json")).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/data-loss\] infra\/mq.json [^]*destroyed whole/),
    });
    expect(against(root, "infra/mq.json", "--allow-destroy").status).toBe(0);
  });

  test("a renamed file is followed", () => {
    const root = repository();
    renameSync(path.join(root, "infra/mq.json"), path.join(root, "renamed.json"));
    git(writeInto(root, { "renamed.json": withTopics("a", "b", "c") }), "add", "--all");
    const { stdout } = against(root, "renamed.json", "infra/mq.json");
    expect(stdout.match(/^error.*\n.*/gm)).toEqual([expect.stringContaining('topic "d" is deleted')]);
  });

  test("generated output, an unknown commit, a shallow clone and no repository each name the fix", () => {
    const [root, shallow] = [writeInto(repository(), { generated: withTopics("a") }), folderWith()];
    git(shallow, "clone", "--quiet", "--depth=1", `file://${root}`, ".");
    const refusal = (cwd: string, file: string, ref: string) => {
      const { status, stderr } = cli(["check", file, "--against", `git:${ref}`], { cwd });
      return status === 2 && stderr;
    };
    expect(refusal(root, "generated", "main")).toContain("synthesize that commit too");
    expect(refusal(root, "infra/mq.json", "absent")).toContain("git fetch origin");
    expect(refusal(root, "infra/mq.json", "--output=x")).toContain("no such commit");
    expect(refusal(shallow, "infra/mq.json", "HEAD~1")).toContain("fetch-depth: 0");
    expect(refusal(folderWith({ a: withTopics() }), "a", "main")).toContain("not in a git repository");
  });
});
