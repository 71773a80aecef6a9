import path from "node:path";
import { oneStepOptionsIn, readPlanOptions, variablesIn } from "../../lib/deploy/plan-options";

test("an option and its value become one word, and a variable file is found from the working directory", () => {
  const options = readPlanOptions(["-var", "a=b=c", "--var-file", "x=y.tfvars", "-lock=false", "-replace", "a.b"]);
  const file = path.resolve("x=y.tfvars");
  expect(options).toEqual(["-var=a=b=c", `-var-file=${file}`, "-lock=false", "-replace=a.b"]);
  expect(variablesIn(options)).toEqual([{ name: "a", value: "b=c" }, { file }]);
  expect(oneStepOptionsIn(options)).toEqual(["-replace"]);
});

test("a word that is no option is refused without being printed, since it may be a secret", () => {
  expect(() => readPlanOptions(["-lock=false", "password=hunter2"])).toThrow(/^[^=]*word 2 is not an option$/);
});

test("a file of targets is found from the working directory too", () => {
  expect(readPlanOptions(["-target-file", "targets"])).toEqual([`-target-file=${path.resolve("targets")}`]);
});
