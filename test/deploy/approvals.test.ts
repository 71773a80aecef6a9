import { assertStepsApproved } from "../../lib/deploy/approvals";
import { judgePaths } from "../../lib/review";
import { rolloutOf } from "../../lib/rollout/rollout";
import { stateOf } from "../support/engine";
import { fileWith } from "../support/files";

const judged = (after: object, before: object) =>
  judgePaths(fileWith(after), { against: fileWith(before), config: false });

describe.each(["dead", "a-long-name-".repeat(5)])("a retype of %s that has paused after its first step", (name) => {
  const manifest = (messageType: string, approvals: object[] = []) => {
    const network = { spec: "rmq.p2.4xlarge", vpcId: "vpc-1", vswitchIds: ["vsw-1"] };
    const members = { topics: { [name]: { messageType } }, consumerGroups: { g: { deadLetter: { topic: name } } } };
    return { stack: "shop", instances: { mq: { ...network, ...members } }, approvals };
  };
  const goOnWith = (wanted: object) => {
    const [first] = rolloutOf(judged(manifest("FIFO"), manifest("NORMAL"))).steps;
    const whole = judged(wanted, stateOf(JSON.parse(JSON.stringify(first?.stacks?.[0]?.document))));
    return () => assertStepsApproved(rolloutOf(whole).steps, whole);
  };

  test("deletes its temporary topic once the replacement is approved", () => {
    const approval = { resource: name, loss: "replacement", to: "FIFO", reason: "drained" };
    expect(goOnWith(manifest("FIFO", [approval]))).not.toThrow();
  });

  test("keeps its temporary topic when it is undone, whatever else is approved", () => {
    const approval = { resource: "legacy", loss: "deletion", reason: "drained" };
    expect(goOnWith(manifest("NORMAL", [approval]))).toThrow("This would lose data");
  });
});
