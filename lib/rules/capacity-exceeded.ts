import { Load, smallestFitting, sourceOf, tpsLimitOf } from "../service/capacity";
import { defineRule, type Problem, type Undecided } from "../model/rule";
import type { Group, Instance, Topic } from "../model/topology";
import { isUnknown, type MaybeUnknown } from "../model/unknown";
import { describe, figure, joined } from "../support/words";
import { sending } from "./support/examples";
import { helpToSet } from "./support/snippets";

function* checkInstance(subject: Instance, load: Load): Iterable<Problem | Undecided> {
  const peak = load.peak;
  const limit = tpsLimitOf(subject);
  if (!limit) {
    yield { subject, reason: "its TPS limit is not known; set it in the instance's capacity.tps" };
    return;
  }
  const excesses = (["send", "receive"] as const)
    .filter((side) => Math.round(peak[side]) > limit[side])
    .map((side) => `${figure(peak[side])} ${side} TPS with a limit of ${figure(limit[side])}`);
  if (excesses.length === 0) {
    for (const reason of load.gaps) yield { subject, reason };
    return;
  }
  const fitting = smallestFitting(subject, peak)?.spec;
  yield {
    subject,
    at: "msg_process_spec",
    message: `${describe(subject)} is throttled at peak: ${joined(excesses)} (${sourceOf(subject, "tps")})`,
    help: fitting
      ? `${fitting} fits, by the unofficial catalogue; resize in the console, since Terraform would replace the instance`
      : "no specification in the catalogue fits; spread the topics over several instances",
  };
}

function* checkCap(
  subject: Topic | Group,
  at: string,
  cap: MaybeUnknown<number> | undefined,
  rate: number,
): Iterable<Problem | Undecided> {
  if (isUnknown(cap)) yield { subject, reason: `${at} is not known before apply` };
  else if (cap !== undefined && Math.round(rate) > cap) {
    const message = `${describe(subject)} is throttled at peak: ${figure(rate)} messages a second with a cap of ${figure(cap)}`;
    yield { subject, at, message, help: helpToSet(subject, "send less, or raise the cap", { [at]: Math.ceil(rate) }) };
  }
}

export const capacityExceeded = defineRule({
  id: "capacity-exceeded",
  severity: "warning",
  summary: "The declared peaks are above the instance's TPS, or a topic's or group's cap.",
  explanation: `Above its limit the broker throttles. Each started 4 KB counts as one message; FIFO, delayed and transactional
messages count five times; and every group that reads a topic counts again. The send ratio splits the total, and
\`autoScaling\` adds its headroom. A cap counts plain messages a second.

Limits come from an unofficial catalogue unless the instance sets its \`capacity\`.`,
  examples: { bad: sending("client: grpc-java, peakRate: 2500"), good: sending("client: grpc-java, peakRate: 2000") },
  *check({ after }) {
    for (const instance of after.instances) {
      if (!instance.producers.some((producer) => producer.peakRate !== undefined)) continue;
      const load = new Load(instance);
      yield* checkInstance(instance, load);
      for (const topic of instance.topics.values())
        yield* checkCap(topic, "max_send_tps", topic.maxSendTps, load.into(topic).messages);
      for (const group of instance.groups.values()) {
        yield* checkCap(group, "max_receive_tps", group.maxReceiveTps, load.deliveredTo(group).messages);
      }
    }
  },
});
