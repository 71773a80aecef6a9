import { readFileSync } from "node:fs";
import path from "node:path";
import { ENGINES, standIn } from "../stand-in";
import { describeWith } from "../support/programs";
import { rendered } from "../support/render";
import { checked, errorsOf } from "../support/verdicts";

// main.tf.json is what the first release wrote for the manifest beside it. It is never regenerated.
const stored = (name: string) => readFileSync(`test/fixtures/format-1/${name}`, "utf8");
const env = { TF_VAR_checkout_password: "dummy", TF_VAR_billing_password: "dummy" };

describeWith([...ENGINES], "a state that the first release applied", () => {
  test.each(ENGINES)("gets its protection from %s with no call to the service", async (engine) => {
    const cloud = await standIn({ "main.tf.json": stored("main.tf.json") });
    const apply = (document: object) => {
      cloud.write({ "main.tf.json": document });
      cloud.service.calls.clear();
      return cloud.apply(engine, [], { env });
    };
    expect(await apply(JSON.parse(stored("main.tf.json")))).toMatchObject({ status: 0 });
    const state = readFileSync(path.join(cloud.folder, "terraform.tfstate"), "utf8");
    const manifest = stored("rocketmq.yaml");
    expect(errorsOf(checked(manifest, { against: state }))).toEqual([]);

    expect(await apply(rendered(manifest))).toMatchObject({ status: 0 });
    expect(cloud.service.calls.writes).toEqual([]);

    const withoutReminders = manifest.replaceAll("reminders", "renamed");
    expect((await apply(rendered(withoutReminders))).stderr).toContain("alicloud_rocketmq_topic.mq__reminders");
    expect(cloud.service.calls.writes).toEqual([]);

    await apply(rendered(manifest.replace(/contactGroup: /, "updateNames: true, $&")));
    expect(new Set(cloud.service.calls.writes.map((call) => call.split(" ")[0]))).toEqual(new Set(["UpdateAlarm"]));
  });
});
