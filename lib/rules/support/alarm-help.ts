import { languageOf } from "../../analysis/language";
import { terraformString } from "../../model/address";
import { ALARM } from "../../model/resource-types";
import type { Topic } from "../../model/topology";
import { METRIC_NAMESPACE, METRICS } from "../../service/metrics";
import { describe } from "../../support/words";
import { isTerraform, literal, withSnippet } from "./snippets";
import { Expression, instanceIdBeside, NestedBlock, resourceLines, resourceNameFor } from "./terraform-snippets";

const CONTACT_GROUP = "on-call";

/** An alarm on the messages that become dead letters anywhere on the topic's instance. */
export function helpToWatch(topic: Topic): string {
  const { instance } = topic;
  const language = languageOf(topic);
  if (!isTerraform(language)) {
    const line = `alarms: { contactGroup: ${literal(CONTACT_GROUP)} }${language === "constructs" ? "," : ""}`;
    return withSnippet(`turn alarms on in ${describe(instance)}, with your CloudMonitor contact group`, [line]);
  }
  const { metric, statistic, minutes } = METRICS.deadLetterArrivals;
  const id = instanceIdBeside(topic);
  if (id === undefined) return `add an ${ALARM} on the metric ${metric}`;
  const idText = id instanceof Expression ? id.source : terraformString(id);
  const dimensions = new Expression(`jsonencode([{ instanceId = ${idText} }])`);
  const escalation = { statistics: statistic, comparison_operator: ">=", threshold: "1", times: minutes };
  const block = resourceLines(language, ALARM, resourceNameFor(`dead letters ${instance.name}`), {
    name: "RocketMQ dead letters",
    project: METRIC_NAMESPACE,
    metric,
    metric_dimensions: dimensions,
    period: 60,
    contact_groups: [CONTACT_GROUP],
    escalations_critical: new NestedBlock(escalation),
  });
  return withSnippet("add an alarm, with your CloudMonitor contact group", block);
}
