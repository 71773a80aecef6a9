import { compare } from "./comparison";
import { MODES } from "./modes";

const topic = { kind: "topic", address: "topic.a", formerAddress: "topic.a", instance: "rmq-1", actions: ["delete"] };
const group = { kind: "group", address: "group.g", formerAddress: "group.g", instance: "rmq-1", actions: ["update"] };

const deletion = (met: boolean, skipsPlannedStep = false) => ({
  obligations: [{ rule: "deletion-order", subject: topic, other: group, met }],
  before: [topic, group],
  destroyed: [topic],
  skipsPlannedStep,
});

const error = (rule: string, resource = "topic.a", help = "") => ({ rule, resource, help, severity: "error" });
const loss = error("data-loss");
const order = error("deletion-order");
const asksForState = error("deletion-order", "topic.a", "pass the output of `terraform state pull`");

test.each([
  ["unsafe, refused", "plan/state", deletion(false), [loss, order]],
  ["safe, passed", "plan/state", deletion(true), [loss]],
  ["missed", "plan/state", deletion(false), [loss]],
  ["missed", "plan/state", deletion(false), [loss, error("deletion-order", "topic.other")]],
  ["missed", "plan/state", deletion(false), [loss, { ...order, severity: "warning" }]],
  ["missed loss", "plan/state", deletion(true), []],
  ["false loss", "plan/state", deletion(true), [loss, error("data-loss", "topic.other")]],
  ["false finding", "plan", deletion(true), [loss, order]],
  ["false finding", "plan/state", deletion(true), [loss, asksForState]],
  ["refused for lack of the state", "plan", deletion(true), [loss, asksForState]],
  ["false finding, as -target skips a planned step", "plan/state", deletion(true, true), [loss, order]],
])("the comparison says %j in the mode %s (case %#)", (outcome, modeName, truth, findings) => {
  const mode = MODES.find(({ name }) => name === modeName);
  expect(compare(truth, undefined, { findings, unchecked: [] }, mode).outcome).toBe(outcome);
});
