import { check, type CheckOptions, type Report } from "../../lib/validator";
import { fileWith } from "./files";

type Input = string | object;

/** Checks an input that is given as text or as an object, against another, with a configuration given as an object. */
export function checked(
  input: Input,
  { against, config, ...options }: Omit<CheckOptions, "against" | "config"> & { against?: Input; config?: object } = {},
) {
  return check(fileWith(input), {
    ...options,
    against: against && fileWith(against),
    config: config ? fileWith(config) : false,
  });
}

const shortly = (resource: string) => resource.replace(/alicloud_rocketmq_(consumer_)?/, "").replace("mq__", "");

/** One rule's findings as `severity resource`, and what it left undecided as `unchecked resource`. */
export function outcomes({ findings, unchecked }: Report, rule: string) {
  return [
    ...findings
      .filter((finding) => finding.rule === rule)
      .map(({ severity, resource }) => `${severity} ${shortly(resource)}`),
    ...unchecked.filter((entry) => entry.rule === rule).map(({ resource }) => `unchecked ${shortly(resource)}`),
  ].sort();
}

export function errorsOf({ findings }: Report) {
  return [...new Set(findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule))].sort();
}

/** The one finding of a rule. */
export function findingOf({ findings }: Report, rule: string) {
  const found = findings.filter((finding) => finding.rule === rule);
  expect(found).toHaveLength(1);
  return found[0] as Report["findings"][number];
}

/** What must be the same in every format: the findings without their places. */
export function essenceOf({ findings, waived }: Report) {
  const lines = (list: Report["findings"]) =>
    list.map(({ rule, severity, message }) => `${severity} ${rule}: ${message}`).sort();
  return { findings: lines(findings), waived: lines(waived) };
}
