// `rocketmq-iac/check`: the validator as a library. It never loads CDKTF.
export { check, review, type CheckOptions } from "./review";
export { checkLive, reviewLive, type LiveCheckOptions } from "./review-live";
export { budgetOf, type Budget } from "./service/budget";
export {
  hasErrors,
  type Finding,
  type Report,
  type Review,
  type Step,
  type Unchecked,
  type WaivedFinding,
} from "./model/finding";
export { InputError } from "./support/input-error";
export type { Action, Resource, Stack } from "./model/resource";
export { defineRule, type Problem, type Rule, type Severity, type Undecided } from "./model/rule";
export type { Account, Change, Grant, Group, Instance, Producer, Subject, Topic, Topology } from "./model/topology";
export { isUnknown, known, type MaybeUnknown } from "./model/unknown";
export type { Config } from "./model/config";
export type { Manifest } from "./render/manifest";
export type { FormatOptions } from "./report/common";
export { formatReview, type Format } from "./report/formats";
