import { readFileSync } from "node:fs";
import path from "node:path";
import { ENGINES, type Engine } from "../stand-in";
import { describeWith } from "../support/programs";
import type { Files } from "../support/write-files";
import { BEFORE, hclShop, RETARGETED, RETYPED } from "./hcl-module";
import { expectExit, deletionOf, site } from "./setup";

jest.setTimeout(120_000);

const APPROVED = { ".rocketmq-iac.yaml": { approvals: [deletionOf("dead")] } };

async function deployed(engine: Engine, files: Files = BEFORE) {
  const at = await site(engine);
  at.service.create("Instance", {}, "rmq-1");
  return at.startFrom(files);
}

describeWith([...ENGINES], "deploy, for a Terraform folder", () => {
  describe.each(ENGINES)("on %s", (engine) => {
    test("a retarget of for_each keys inside a module finishes in one run", async () => {
      const at = await deployed(engine);
      expectExit(await at.change({ ...RETARGETED, ...APPROVED }), 0);
      expect(at.writes.slice(0, 2)).toEqual(["CreateTopic failed", "UpdateConsumerGroup billing"]);
      await at.expectSettled(["."]);
    });

    test("without its approval, it stops with the reader still there", async () => {
      const at = await deployed(engine);
      expectExit(await at.change(RETARGETED), 1, "Left: step 2");
      expect(at.writes).toEqual(["CreateTopic failed", "UpdateConsumerGroup billing"]);
      expectExit(await at.change(APPROVED), 0);
      await at.expectSettled(["."]);
    });

    test("the only key of a block is removed, while a move is pending", async () => {
      const note = (name: string) => `resource "terraform_data" "${name}" {}\n`;
      const at = await deployed(engine, hclShop({ dead: "NORMAL" }, { billing: "dead" }, note("old")));
      const moved = `${note("new")}moved {\n  from = terraform_data.old\n  to = terraform_data.new\n}\n`;
      expectExit(await at.change({ ...hclShop({}, { billing: null }, moved), ...APPROVED }), 0);
      expect(at.writes).toEqual(["UpdateConsumerGroup billing", "DeleteTopic dead"]);
      await at.expectSettled(["."]);
    });
  });

  test("a step that -target cannot express is printed as a diff, which leads on to the end", async () => {
    const at = await deployed("terraform");
    const approvals = [{ resource: "dead", loss: "replacement", to: "FIFO", reason: "drained" }];
    const refused = await at.change({ ...RETYPED, ".rocketmq-iac.yaml": { approvals } });
    expectExit(refused, 1, "never edits your source");
    expect(at.writes).toEqual([]);
    expect(readFileSync(path.join(at.cloud.folder, "shop/main.tf"), "utf8")).toBe(RETYPED["shop/main.tf"]);

    await at.cloud.succeed("git", ["apply"], { input: refused.stdout });
    expectExit(await at.deploy(), 0);
    await at.cloud.succeed("git", ["apply", "-R"], { input: refused.stdout });
    expectExit(await at.deploy(), 0);
    expect(at.service.list("Topic", "rmq-1").map((topic) => topic.message_type)).toEqual(["NORMAL", "FIFO"]);
    await at.expectSettled(["."]);
  });

  test("a targeted plan that holds more than the step is refused", async () => {
    const waitingFor = (version: number, files: Record<string, string>) => ({
      ...files,
      "main.tf": `${files["main.tf"]?.replace("  topics =", "  depends_on = [terraform_data.database]\n  topics =")}
        resource "terraform_data" "database" { triggers_replace = ${version} }`,
    });
    const at = await deployed("terraform", waitingFor(1, BEFORE));
    expectExit(
      await at.change({ ...waitingFor(2, RETARGETED), ...APPROVED }),
      1,
      "would also destroy terraform_data.database",
    );
    expect(at.writes).toEqual([]);
  });

  test("a user's own prevent_destroy is final", async () => {
    const guarded = (files: Record<string, string>) => ({
      ...files,
      "shop/main.tf": `${files["shop/main.tf"]?.replace("each.value\n}", "each.value\n  lifecycle { prevent_destroy = true }\n}")}`,
    });
    const at = await deployed("terraform", guarded(BEFORE));
    expectExit(await at.change({ ...guarded(RETARGETED), ...APPROVED }), 1, "Your own prevent_destroy");
    expect(at.writes).toEqual([]);
  });
});
