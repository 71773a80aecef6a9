import { chmodSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { manifest, terraform, topic, topicsNamed } from "../support/builders";
import { CLI, cli, commitAll, git, run } from "../support/cli";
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

  const DELETED = { status: 1, stdout: expect.stringContaining('topic "d" is deleted') };
  const edited = (root = repository()) => writeInto(root, { "infra/mq.json": withTopics("a", "b", "c") });

  test("a path through a link is found, wherever the link is and wherever it led then", () => {
    const root = repository();
    symlinkSync("infra", path.join(root, "current"));
    commitAll(root);
    const outside = path.join(folderWith(), "link");
    symlinkSync(path.join(edited(root), "infra"), outside);
    symlinkSync("infra/mq.json", path.join(root, "untracked.json"));
    for (const file of ["current/mq.json", `${outside}/mq.json`, "untracked.json"])
      expect(against(root, file)).toMatchObject(DELETED);

    rmSync(path.join(root, "current"));
    symlinkSync("next", path.join(writeInto(root, { "next/mq.json": withTopics("a", "b", "c") }), "current"));
    expect(against(root, "current/mq.json")).toMatchObject(DELETED);
  });

  test("standard input is refused, since it has no path", () => {
    const input = JSON.stringify(withTopics("a"));
    expect(cli(["check", "-", "--against", "git:main"], { cwd: repository(), input })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("name the file"),
    });
  });

  test("a hook in a linked worktree sees the commit", () => {
    const [root, worktree] = [repository(), path.join(folderWith(), "work")];
    const hook = `#!/bin/sh\nexec "${process.execPath}" "${CLI}" check infra/mq.json --against git:HEAD\n`;
    chmodSync(path.join(writeInto(root, { "hooks/pre-commit": hook }), "hooks/pre-commit"), 0o755);
    git(root, "worktree", "add", "--quiet", worktree);
    const commit = () =>
      git(edited(worktree), "-c", `core.hooksPath=${root}/hooks`, "commit", "--all", "--message=drop");
    expect(commit).toThrow('topic "d" is deleted');
  });

  test("HEAD before the first commit is a first deploy", () => {
    const cwd = folderWith({ "mq.json": withTopics("a") });
    git(cwd, "init", "--quiet");
    const { stdout } = cli(["check", "mq.json", "--against", "git:HEAD", "--format", "json"], { cwd });
    expect(JSON.parse(stdout).stacks).toMatchObject([{ comparedWith: "first-deploy" }]);
  });

  test.each(["blob:none", "tree:0"])(
    "a clone with --filter=%s fetches what it lacks, or says that it cannot",
    (filter) => {
      const origin = repository();
      commitAll(edited(origin));
      git(origin, "config", "uploadpack.allowFilter", "true");
      const [online, offline] = [folderWith(), folderWith()];
      for (const clone of [online, offline])
        git(clone, "clone", "--quiet", `--filter=${filter}`, `file://${origin}`, ".");
      git(offline, "remote", "set-url", "origin", `file://${origin}/absent`);
      const checkIn = (cwd: string) => cli(["check", "infra/mq.json", "--against", "git:HEAD~1"], { cwd });
      expect(checkIn(online)).toMatchObject(DELETED);
      expect(checkIn(offline)).toMatchObject({ status: 2, stderr: expect.stringContaining("partial clone") });
    },
  );

  describe("a manifest that was renamed and rewritten", () => {
    const rewritten = (stack: string) => {
      const root = repository();
      rmSync(path.join(root, "infra/mq.json"));
      const instances =
        "instances:\n  mq: { spec: rmq.p2.4xlarge, vpcId: vpc-1, vswitchIds: [vsw-1], topics: { a: {}, b: {}, c: {} } }";
      return writeInto(root, { "queues.yaml": `stack: ${stack}\n${instances}\n` });
    };

    test("is compared with the file that is gone", () => {
      expect(against(rewritten("shop"), "queues.yaml")).toMatchObject(DELETED);
      expect(against(rewritten("shop"), "queues.yaml", "infra/mq.json").stdout).not.toContain("destroyed whole");
    });

    test("is no first deploy under a new stack name, unless the user says so", () => {
      const root = rewritten("store");
      expect(against(root, "queues.yaml")).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("--first-deploy store"),
      });
      expect(against(root, "queues.yaml", "--first-deploy", "store").status).toBe(0);
    });
  });

  test("a folder is read with a fixed number of Git processes", () => {
    const files = Array.from({ length: 30 }, (_, index) => [
      `infra/t${index}.tf.json`,
      terraform({ instances: index === 0 ? undefined : {}, topics: { [`t${index}`]: topic(`t${index}`) } }),
    ]);
    const cwd = folderWith(Object.fromEntries(files));
    commitAll(cwd);
    rmSync(path.join(cwd, "infra/t7.tf.json"));
    const GIT_TRACE = path.join(folderWith(), "trace");
    const { stdout } = run(process.execPath, [CLI, "check", "infra", "--against", "git:main"], {
      cwd,
      env: { GIT_TRACE },
    });
    expect(stdout).toContain('topic "t7" is deleted');
    expect(readFileSync(GIT_TRACE, "utf8").match(/built-in: git/g)?.length).toBeLessThanOrEqual(5);
  });
});
