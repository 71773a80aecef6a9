import { languageOf } from "../../analysis/language";
import { terraformString } from "../../model/address";
import { ALARM } from "../../model/resource-types";
import type { Instance, Topic } from "../../model/topology";
import { METRIC_NAMESPACE, METRICS } from "../../service/metrics";
import { cached } from "../../support/collections";
import { describe } from "../../support/words";
import { isTerraform, literal, withSnippet } from "./snippets";
import {
  Expression,
  instanceIdBeside,
  NestedBlock,
  resourceLines,
  resourceNameFor,
  type Syntax,
} from "./terraform-snippets";

const CONTACT_GROUP = "on-call";

/** An instance may have thousands of dead-letter topics, and most of them get the same help. */
const helpByInstance = new WeakMap<Instance, Map<string, string>>();

function helpInTerraform(syntax: Syntax, instance: Instance, idText: string): string {
  const { metric, statistic, minutes } = METRICS.deadLetterArrivals;
  const escalation = { statistics: statistic, comparison_operator: ">=", threshold: "1", times: minutes };
  const block = resourceLines(syntax, ALARM, resourceNameFor(`dead letters ${instance.name}`), {
    name: "RocketMQ dead letters",
    project: METRIC_NAMESPACE,
    metric,
    metric_dimensions: new Expression(`jsonencode([{ instanceId = ${idText} }])`),
    period: 60,
    contact_groups: [CONTACT_GROUP],
    escalations_critical: new NestedBlock(escalation),
  });
  return withSnippet("add an alarm, with your CloudMonitor contact group", block);
}

/** An alarm on the messages that become dead letters anywhere on the topic's instance. */
export function helpToWatch(topic: Topic): string {
  const { instance } = topic;
  const language = languageOf(topic);
  if (!isTerraform(language)) {
    const line = `alarms: { contactGroup: ${literal(CONTACT_GROUP)} }${language === "constructs" ? "," : ""}`;
    return withSnippet(`turn alarms on in ${describe(instance)}, with your CloudMonitor contact group`, [line]);
  }
  const id = instanceIdBeside(topic);
  if (id === undefined) return `add an ${ALARM} on the metric ${METRICS.deadLetterArrivals.metric}`;
  const idText = id instanceof Expression ? id.source : terraformString(id);
  const made = cached(helpByInstance, instance, () => new Map<string, string>());
  return cached(made, `${language} ${idText}`, () => helpInTerraform(language, instance, idText));
}
