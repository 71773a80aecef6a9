import { Testing, type TerraformStack } from "cdktf";
import * as library from "../../lib/constructs";
import { SETTINGS } from "../support/builders";
import { newStack, setUp } from "./setup";

const { checkStack, DeadLetterPolicy, RocketMqInstance } = library;
const lossesIn = (report: library.Report) => report.findings.filter(({ rule }) => rule === "data-loss");

/** Runs the code in a finding's help, in the stack that the help names. */
function paste({ help }: library.Finding, stacks: TerraformStack[]) {
  const [sentence = "", code = ""] = help.split("\n");
  const stack = stacks.find(({ node }) => sentence.includes(`stack "${node.id}"`));
  new Function("stack", ...Object.keys(library), code)(stack, ...Object.values(library));
}

type Edit = (made: ReturnType<typeof setUp>) => unknown;
const group: Edit = ({ mq }) => mq.addConsumerGroup("t", { deadLetter: DeadLetterPolicy.discard("logged") });

test.each<[string, Edit, Edit, object?]>([
  ["a deletion", ({ mq }) => mq.addTopic("t"), () => {}],
  ["a replacement", ({ mq }) => mq.addTopic("t"), ({ mq }) => mq.addTopic("t", { messageType: "FIFO" })],
  ["a topic with a key of its own", ({ mq }) => mq.addTopic("t", { key: "main" }), () => {}],
  ["a topic with the name of a group", (made) => [made.mq.addTopic("t"), group(made)], group],
  ["a second instance", ({ stack }) => new RocketMqInstance(stack, "old", SETTINGS), () => {}],
  ["a resize", () => {}, () => {}, { spec: "rmq.p2.6xlarge" }],
  ["a shorter retention", () => {}, () => {}, { messageRetentionTime: 24 }],
])("the approval of %s works when it is pasted", (_, before, after, props = {}) => {
  const [old, now] = [setUp(), setUp(props)];
  before(old);
  after(now);
  const losses = lossesIn(checkStack(now.app, { against: old.app }));
  expect(losses).toHaveLength(1);
  for (const loss of losses) paste(loss, [now.stack]);
  expect(checkStack(now.app, { against: old.app })).toMatchObject({ findings: [], waived: [{ rule: "data-loss" }] });
});

test("it goes into the stack that held the topic, and not the one that holds the instance", () => {
  const app = (...topics: string[]) => {
    const made = setUp();
    const team = newStack(made.app, "team");
    for (const name of topics) made.mq.in(team).addTopic(name);
    return { ...made, team };
  };
  const [old, now] = [app("kept", "dropped"), app("kept")];
  for (const loss of lossesIn(checkStack(now.app, { against: old.app }))) paste(loss, [now.stack, now.team]);
  expect(checkStack(now.app, { against: old.app })).toMatchObject({ findings: [], waived: [{ stack: "team" }] });
});

test("dev's does not approve prod", () => {
  const environments = (...topics: string[]) => {
    const app = Testing.app();
    const stacks = ["dev", "prod"].map((name) => newStack(app, name));
    for (const mq of stacks.map((stack) => new RocketMqInstance(stack, "mq", SETTINGS)))
      for (const name of topics) mq.addTopic(name);
    return { app, stacks };
  };
  const [old, now] = [environments("t"), environments()];
  const losses = () => lossesIn(checkStack(now.app, { against: old.app }));
  paste(losses().find(({ stack }) => stack === "dev") as library.Finding, now.stacks);
  expect(losses()).toMatchObject([{ stack: "prod" }]);
});
