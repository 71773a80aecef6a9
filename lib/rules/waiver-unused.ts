import type { RuleHelp } from "../model/rule";
import { manifest } from "./support/examples";

const example = (resource: string): string =>
  manifest(
    `
    topics:
      DLQ-orders: {}
    consumerGroups:
      billing: { topics: [], deadLetter: { topic: DLQ-orders } }`,
    `waivers:\n  - { rule: dead-letter-unread, resource: ${resource}, reason: exported by a connector }\n`,
  );

/** It judges the other rules' findings, so the checker raises it. */
export const waiverUnused: RuleHelp = {
  id: "waiver-unused",
  severity: "warning",
  summary: "A waiver or approval matches nothing, could mean two things, or has expired.",
  explanation: `A waiver or approval that stays after its finding is gone would hide the next one. Delete it, or correct its rule and resource.

An approval, or a waiver of a change rule, must mean one thing. If its name fits two things before or after the change
(a topic and a group, or topics on two instances or in two stacks), it is refused. That is an error, which lists the exact
forms to choose from.

Waivers of change rules and approvals are judged only when what is deployed is known. An entry in
\`.rocketmq-iac.yaml\` that names a stack is judged only when that stack is checked.`,
  examples: { bad: { after: example("DLQ-refunds") }, good: { after: example("DLQ-orders") } },
};
