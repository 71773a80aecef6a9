import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import path from "node:path";
import { ENGINES, type Engine } from "../stand-in";
import { CLI } from "../support/cli";
import { describeWith } from "../support/programs";
import { expectExit, deletionOf, manifest, shop, site, type Site } from "./setup";

jest.setTimeout(120_000);

const RENAMED = shop("failed", { approvals: [deletionOf("dead")] });

/** A site at which a rename is about to be deployed. */
async function beforeRename(engine: Engine) {
  const at = await (await site(engine)).startFrom(shop("dead"));
  at.cloud.write(RENAMED);
  return at;
}

async function expectRerunToFinish(at: Site) {
  at.expectNothingLeftBehind();
  expectExit(await at.deploy(), 0);
  expect(at.names("Topic")).toEqual(["failed", "orders"]);
}

/** Resolves when the stream has printed the text. */
function printed(stream: NodeJS.ReadableStream | null, text: string) {
  let all = "";
  return new Promise<void>((resolve) => stream?.on("data", (chunk) => (all += chunk).includes(text) && resolve()));
}

describeWith([...ENGINES], "a deploy that stops", () => {
  test("the next run deletes the copy without protection that a killed run left", async () => {
    const at = await beforeRename("tofu");
    at.cloud.write({ ".rocketmq-iac-copy-of-rocketmq.out/rocketmq_iac_override.tf.json": {} });
    expectExit(await at.deploy(), 0);
    at.expectNothingLeftBehind();
  });

  describe.each(ENGINES)("on %s", (engine) => {
    test("Ctrl-C reaches the engine once, and is waited for", async () => {
      const at = await beforeRename(engine);
      const hanging = at.service.calls.hangAt({ action: "CreateTopic" });
      const running = at.deploy();
      const goOn = await hanging;
      const engineHasHeard = printed(running.child.stdout, "Gracefully shutting down");
      running.child.kill("SIGINT");
      await engineHasHeard;
      const waitsAgain = printed(running.child.stdout, "Waiting for the engine");
      running.child.kill("SIGINT");
      await waitsAgain;
      goOn();
      const { status, output } = await running;
      expect({ status, output }).toMatchObject({ status: 130, output: expect.stringContaining("Left: step 1 of 2") });
      expect(output).not.toContain("Two interrupts");
      await expectRerunToFinish(at);
    });

    test("a held lock names the command that frees it", async () => {
      const at = await beforeRename(engine);
      const hanging = at.service.calls.hangAt({ action: "GetTopic" });
      const holder = at.cloud.run(engine, ["plan", "-refresh-only"], { cwd: "rocketmq.out" });
      const goOn = await hanging;
      expectExit(await at.deploy(), 2, new RegExp(`${engine} -chdir=rocketmq.out force-unlock [0-9a-f-]{36}`));
      goOn();
      await holder;
      await expectRerunToFinish(at);
    });

    test("a state that changed since the plan is not applied to", async () => {
      const at = await beforeRename(engine);
      const colleague = `${engine} taint terraform_data.rocketmq_iac >/dev/null`;
      at.cloud.write({ engine: `#!/bin/sh\n[ "$1" = apply ] && ${colleague}\nexec ${engine} "$@"\n` });
      const wrapper = path.join(at.cloud.folder, "engine");
      chmodSync(wrapper, 0o755);
      const env = { ...at.env, TERRAFORM_BINARY_NAME: wrapper };
      expectExit(
        await at.cloud.run(process.execPath, [CLI, "deploy", "--auto-approve"], { env }),
        2,
        "has changed since the plan was made",
      );
      expect(at.writes).toEqual([]);
      await expectRerunToFinish(at);
    });
  });

  test("kill -9 leaves no plan file, and the engine finishes its apply", async () => {
    const at = await beforeRename("terraform");
    const hanging = at.service.calls.hangAt({ action: "CreateTopic" });
    const running = at.deploy();
    const goOn = await hanging;
    running.child.kill("SIGKILL");
    await once(running.child, "exit");
    goOn();
    await running;
    expect(at.service.targetOf("rmq-1:billing")).toBe("failed");
    await expectRerunToFinish(at);
  });

  test("a failed plan or apply says which, and a topic that the apply left tainted is kept", async () => {
    const at = await beforeRename("terraform");
    at.service.calls.failAt({ action: "GetTopic" });
    expectExit(await at.deploy(), 2, /InternalError[^]*The plan of stack "shop" failed/);
    at.service.calls.failAfter({ action: "CreateTopic" });
    expectExit(await at.deploy(), 2, /The apply of stack "shop" failed[^]*Left: step 1 of 2/);
    await expectRerunToFinish(at);
    expect(at.writes).not.toContain("DeleteTopic failed");
  });

  test("a failed init names the command to run by hand, and a missing engine says so", async () => {
    const at = await site("tofu");
    expectExit(await at.change({ "main.tf": 'module "gone" {\n  source = "./gone"\n}\n' }), 2, "tofu init OPTIONS");
    const env = { TERRAFORM_BINARY_NAME: "no-such-engine" };
    expectExit(
      await at.cloud.run(process.execPath, [CLI, "deploy"], { env }),
      2,
      "no-such-engine: it could not be started",
    );
  });

  test("a service that keeps a cleared target stops it before the deletion", async () => {
    const at = await (await site("terraform")).startFrom(shop("dead"));
    at.service.keepsOmittedTarget = true;
    const groups = { billing: { deadLetter: { discard: "rebuilt nightly" } } };
    expect(
      await at.change(manifest({ topics: { orders: {} }, groups, approvals: [deletionOf("dead")] })),
    ).toMatchObject({
      status: 2,
      stdout: expect.stringContaining("the service kept the old dead-letter topic"),
    });
    expect(at.writes).toEqual(["UpdateConsumerGroup billing"]);
    for (const policy of at.service.get("ConsumerGroup", "rmq-1:billing").consume_retry_policy)
      policy.dead_letter_target_topic = "";
    expectExit(await at.deploy(), 0);
  });

  test("a dry run, and a run with nobody to ask, print the steps and write nothing", async () => {
    const at = await beforeRename("terraform");
    const state = () => readFileSync(path.join(at.cloud.folder, "rocketmq.out/terraform.tfstate"), "utf8");
    const before = state();
    const steps = /^Step 1 of 2[^]*Step 2 of 2/;
    expectExit(await at.deploy("--dry-run"), 0, steps);
    expectExit(await at.run("deploy"), 2, steps);
    expectExit(await at.deploy("--", "-replace=terraform_data.rocketmq_iac"), 1, steps);
    expectExit(await at.deploy("--", "-out=mine"), 2, "-out");
    expect([at.writes, state()]).toEqual([[], before]);
    at.expectNothingLeftBehind();
  });
});

describeWith(["terraform", "script"], "on a terminal", () => {
  test("it asks before each step", async () => {
    const at = await beforeRename("terraform");
    const command = `${process.execPath} ${CLI} deploy`;
    const env = { ...process.env, ...at.cloud.env, ...at.env };
    const terminal = spawn("script", ["-qec", command, "/dev/null"], { cwd: at.cloud.folder, env });
    await printed(terminal.stdout, "Apply step 1 of 2?");
    expect(at.writes).toEqual([]);
    terminal.stdin.write("yes\n");
    await printed(terminal.stdout, "Apply step 2 of 2?");
    terminal.stdin.write("no\n");
    expect(await once(terminal, "close")).toEqual([1, null]);
    expect(at.names("Topic")).toContain("dead");
  });
});
