import { languageOf } from "../../analysis/language";
import { TARGET_ARGUMENT } from "../../analysis/targets";
import { keyOf } from "../../model/address";
import { GROUP, TOPIC } from "../../model/resource-types";
import type { Group, Topic } from "../../model/topology";
import { DEFAULTS } from "../../model/traits";
import { RETRY_POLICY_FOR } from "../../service/consumer-retry";
import { describe } from "../../support/words";
import { couldBeAName, LONGEST_NAME } from "./name-faults";
import { commentLine, isTerraform, literal, SAY_WHY, takesComments, withSnippet } from "./snippets";
import {
  argumentLines,
  Expression,
  instanceIdBeside,
  NestedBlock,
  referenceFrom,
  resourceLines,
  resourceNameFor,
} from "./terraform-snippets";

/** A name for something new, unless the service would refuse it or it is in use. */
function freeName(name: string, taken: ReadonlyMap<string, unknown>): string | undefined {
  return couldBeAName(name) && name.length <= LONGEST_NAME && !taken.has(name) ? name : undefined;
}

/** A line pasted into a block with `count` or `for_each` would change every group of that block. */
function hasOwnBlock(group: Group): boolean {
  return keyOf(group.address) === "";
}

/** Sends the group's dead letters to a topic that exists. */
export function helpToTarget(group: Group, sentence: string, topic: Topic): string {
  const language = languageOf(group);
  const name = literal(topic.name);
  if (language === "manifest") return withSnippet(sentence, [`deadLetter: { topic: ${name} }`]);
  if (language === "constructs") {
    return withSnippet(sentence, [`deadLetter: DeadLetterPolicy.toTopic(instance.existingTopic(${name})),`]);
  }
  const value = topic.resource ? referenceFrom(group, topic, "topic_name") : topic.name;
  if (value === undefined || !hasOwnBlock(group)) return sentence;
  return withSnippet(sentence, argumentLines(language, { [TARGET_ARGUMENT]: value }));
}

/** Declares a topic on the group's instance, and sends the group's dead letters to it. */
export function helpToAddTarget(group: Group, sentence: string, topicName?: string): string {
  const name = topicName ?? freeName(`DLQ-${group.name}`, group.instance.topics);
  if (name === undefined) return sentence;
  const language = languageOf(group);
  const inGroup = `# in ${describe(group)}:`;
  if (language === "constructs") {
    return withSnippet(sentence, [`deadLetter: DeadLetterPolicy.toTopic(instance.addTopic(${literal(name)})),`]);
  }
  if (language === "manifest") {
    const policy = `deadLetter: { topic: ${literal(name)} }`;
    return withSnippet(sentence, ["# under topics:", `${literal(name)}: {}`, inGroup, policy]);
  }
  const instance_id = instanceIdBeside(group);
  if (instance_id === undefined || !hasOwnBlock(group)) return sentence;
  const label = resourceNameFor(name);
  return withSnippet(sentence, [
    ...resourceLines(language, TOPIC, label, { instance_id, topic_name: name, message_type: "NORMAL" }),
    `# in consume_retry_policy of ${describe(group)}:`,
    ...argumentLines(language, { [TARGET_ARGUMENT]: new Expression(`${TOPIC}.${label}.topic_name`) }),
  ]);
}

/** Takes the target away from a group that reads only dead letters. */
export function helpToDiscard(group: Group, sentence: string): string {
  const language = languageOf(group);
  if (isTerraform(language)) {
    return hasOwnBlock(group) ? withSnippet(sentence, argumentLines(language, { [TARGET_ARGUMENT]: null })) : sentence;
  }
  const reason = literal(SAY_WHY);
  const policy = language === "manifest" ? `{ discard: ${reason} }` : `DeadLetterPolicy.discard(${reason}),`;
  return withSnippet(sentence, [`deadLetter: ${policy}`]);
}

/** Declares a group that reads only this topic. */
export function helpToAddReader(topic: Topic, sentence: string): string {
  const name = freeName(`${topic.name}-reader`, topic.instance.groups);
  if (name === undefined) return sentence;
  const language = languageOf(topic);
  const [reader, source, reason] = [name, topic.name, "it reads dead letters"].map(literal);
  if (language === "constructs") {
    return withSnippet(sentence, [
      `instance.addConsumerGroup(${reader}, {`,
      `  topics: [instance.existingTopic(${source})],`,
      `  deadLetter: DeadLetterPolicy.discard(${reason}),`,
      "});",
    ]);
  }
  if (language === "manifest") {
    const entry = `${reader}: { topics: [${source}], deadLetter: { discard: ${reason} } }`;
    return withSnippet(sentence, ["# under consumerGroups:", entry]);
  }
  const instance_id = instanceIdBeside(topic);
  if (instance_id === undefined) return sentence;
  const policy = { retry_policy: RETRY_POLICY_FOR.Concurrently, max_retry_times: DEFAULTS.maxRetryTimes };
  const block = resourceLines(language, GROUP, resourceNameFor(name), {
    instance_id,
    consumer_group_id: name,
    delivery_order_type: "Concurrently",
    consume_retry_policy: new NestedBlock(policy),
  });
  if (takesComments(topic)) return withSnippet(sentence, [commentLine("topics", [topic.name]), ...block]);
  return withSnippet(`${sentence}, and list its topics in .rocketmq-iac.yaml`, block);
}
