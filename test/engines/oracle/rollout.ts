import type { Observation } from "../observe";
import type { ServiceObject } from "./objects";
import { describeObligation, isForgotten, type Obligation } from "./obligations";
import { truthOf, type Truth } from "./truth";

/** What is wrong with these applies as a way to make the change that `direct` makes in one apply. */
export function rolloutFaults(steps: Observation[], direct: Observation): string[] {
  const change = truthOf(direct);
  const truths = steps.map(truthOf);
  const deployed = truths[0]?.before ?? [];
  const wanted = truths.at(-1)?.after ?? [];
  const alwaysTargeting = deployed.filter((group) => group.target && findSame(wanted, group)?.target);

  // Instance ids differ from run to run, so names stand for the objects here.
  const isLostAnyway = (object: ServiceObject) =>
    change.destroyed.some(({ kind, name }) => kind === object.kind && (kind === "instance" || name === object.name));
  const isExtraLoss = (object: ServiceObject) => findSame(deployed, object) && !isLostAnyway(object);

  const faultsOf = ({ obligations, destroyed, after }: Truth, { refusals }: Observation) => [
    ...obligations.filter(({ met }) => !met).map(describeObligation),
    ...refusals,
    ...destroyed.filter(isExtraLoss).map(({ address }) => `destroys ${address}, which the change keeps`),
    ...alwaysTargeting.filter((group) => !findSame(after, group)?.target).map(({ name }) => `${name} has no target`),
  ];
  return truths.flatMap((truth, index) =>
    faultsOf(truth, steps[index] as Observation).map((fault) => `step ${index + 1}: ${fault}`),
  );
}

function findSame(objects: ServiceObject[], { kind, instance, name }: ServiceObject): ServiceObject | undefined {
  return objects.find((other) => other.kind === kind && other.instance === instance && other.name === name);
}

/** Why no order of steps may lead to this configuration, if the oracle knows a reason. */
export function obstacleOf(direct: Observation): string | undefined {
  const { obligations, after } = truthOf(direct);
  const broken = obligations.filter(({ met }) => !met);
  const keepsPolicy = ({ rule, subject, other }: Obligation) =>
    rule === "deletion-order" &&
    !findSame(after, subject) &&
    (isForgotten(other) || findSame(after, other)?.target === subject.name);
  if (broken.some((each) => each.rule === "dead-letter-topic-missing" || keepsPolicy(each))) {
    return "a group goes on naming a topic that is gone";
  }
  if (broken.some(({ rule }) => rule === "duplicate-resource"))
    return "create_before_destroy needs a name that is taken";
  if (obligations.some(({ rule }) => rule === "address-changed")) return "a name changes its address";
  return undefined;
}
