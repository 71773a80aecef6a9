import { review } from "../../lib/validator";
import { group, instance, INSTANCE, nameOf, terraform, topic } from "../support/builders";
import { stateOf } from "../support/engine";
import { folderWith } from "../support/files";
import { checked, findingOf } from "../support/verdicts";

const members = { topics: { d: topic("dead") }, groups: { g: group("billing", nameOf("d")) } };

function withTaintedInstance(document: object) {
  const state: any = stateOf(document);
  state.resources.find(({ type }: any) => type === INSTANCE).instances[0].status = "tainted";
  return state;
}

const seriousFindings = ({ findings }: ReturnType<typeof checked>) =>
  findings.filter(({ severity }) => severity !== "note");

test.each([
  ["before any topic was created", {}],
  ["with its topics and groups deployed", members],
])("an instance that is tainted %s gets one finding, which names untaint", (_, deployed) => {
  const report = checked(terraform(members), { against: withTaintedInstance(terraform(deployed)) });
  expect(seriousFindings(report)).toMatchObject([
    {
      rule: "data-loss",
      message: expect.stringContaining("it is tainted"),
      help: expect.stringContaining(`terraform untaint ${INSTANCE}.mq`),
    },
  ]);
});

test("so does a protected one of a manifest", () => {
  const manifest = `
stack: shop
instances:
  mq:
    spec: rmq.p2.4xlarge
    vpcId: vpc-1
    vswitchIds: [vsw-1]
    topics: { orders: { deadLetterQueue: true } }
    consumerGroups: { billing: { topics: [orders], deadLetter: { topic: DLQ-orders } } }
`;
  const folder = folderWith({ "rocketmq.yaml": manifest, "state.json": withTaintedInstance(terraform()) });
  const { report } = review(`${folder}/rocketmq.yaml`, { against: `${folder}/state.json`, config: false });
  expect(seriousFindings(report)).toMatchObject([{ help: expect.stringContaining("terraform untaint") }]);
});

test("untaint is not offered when an argument replaces the instance anyway", () => {
  const resized = terraform({ instances: { mq: instance({ product: { msg_process_spec: "rmq.p2.6xlarge" } }) } });
  expect(findingOf(checked(resized, { against: withTaintedInstance(terraform()) }), "data-loss").help).not.toContain(
    "untaint",
  );
});
