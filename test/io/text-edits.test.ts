import path from "node:path";
import { diffOf } from "../../lib/io/text-edits";
import { folderWith } from "../support/files";

test("a diff leaves out a file whose edits change nothing, since Git would refuse it", () => {
  const folder = folderWith({ "same.tf": "a = 1\n", "changed.tf": "a = 1\n" });
  const diff = diffOf([
    { file: path.join(folder, "same.tf"), before: "a = 1\n", after: "a = 1\n" },
    { file: path.join(folder, "changed.tf"), before: "a = 1\n", after: "a = 2\n" },
  ]);
  expect(diff).toContain("-a = 1\n+a = 2\n");
  expect(diff).not.toContain("same.tf");
});
