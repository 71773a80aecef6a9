import { readFileSync } from "node:fs";
import path from "node:path";
import { standIn } from "../stand-in";
import { blocksOf, outputOf, pathWithCommand, scriptOf } from "../support/manual";
import { describeWith } from "../support/programs";

const AUTHOR = { NAME: "test", EMAIL: "test@example.invalid" };

/** A diff with nothing but added lines adds them at the end. */
function patched(text: string, diff: string) {
  const side = (other: RegExp) => diff.replace(other, "").replace(/^./gm, "");
  const [before, after] = [side(/^\+.*\n/gm), side(/^-.*\n/gm)];
  expect(text).toContain(before);
  return before === "" ? text + after : text.replace(before, after);
}

describeWith(["sh", "git", "terraform"], "the tutorial", () => {
  test("prints what it shows, renames the topic, and leaves nothing behind", async () => {
    const site = await standIn();
    const identity = ["AUTHOR", "COMMITTER"].flatMap((role) =>
      Object.entries(AUTHOR).map(([key, value]) => [`GIT_${role}_${key}`, value]),
    );
    const env = { PATH: pathWithCommand(), ...Object.fromEntries(identity) };
    const topicsAfterEachBlock = new Set<string>();
    for (const { language, code } of blocksOf("docs/tutorial.md")) {
      if (language === "diff") {
        site.write({ "rocketmq.yaml": patched(readFileSync(path.join(site.folder, "rocketmq.yaml"), "utf8"), code) });
        continue;
      }
      const { stdout } = await site.run("sh", ["-c", `exec 2>&1\n${scriptOf(code)}`], { env });
      // The page leaves out a blank line at the end of a command's output.
      expect(stdout.replace(/\n\n(?=\$ |$)/g, "\n")).toMatch(outputOf(code));
      topicsAfterEachBlock.add(
        site.service
          .list("Topic", "rmq-1")
          .map(({ topic_name }) => topic_name)
          .sort()
          .join(),
      );
    }
    expect([...topicsAfterEachBlock]).toEqual([
      "",
      "DLQ-orders,orders",
      "DLQ-orders,failed-orders,orders",
      "failed-orders,orders",
    ]);
    expect(site.service.table("Instance").size).toBe(0);
  }, 300_000);
});
