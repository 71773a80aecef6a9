import { INSTANCE } from "../../model/resource-types";
import { isUnknown } from "../../model/unknown";
import { isZero, stringOf, valueAt, type ArgumentPath, type Values } from "../../model/values";
import { isServerlessSpec, seriesOf, SERVERLESS_SPEC, specificationOf } from "../../service/catalogue";
import { SERVERLESS_CODES } from "../../service/provider";
import type { Fault } from "./faults";
import { idFaults } from "./id-faults";

const SPEC = ["product_info", "msg_process_spec"];
const RETENTION = ["product_info", "message_retention_time"];
const vpc = (name: string): ArgumentPath => ["network_info", "vpc_info", name];
const internet = (name: string): ArgumentPath => ["network_info", "internet_info", name];

/** Recalled from the console, not confirmed. */
const [SHORTEST_RETENTION, LONGEST_RETENTION] = [24, 720];
const WIDEST_BANDWIDTH = 1000;

function combination(path: ArgumentPath, complaint: string, help: string, rightValue?: string | number): Fault {
  return { path, complaint, help, rightValue, isAboutWholeResource: true };
}

function* specFaults(values: Values): Iterable<Fault> {
  const spec = stringOf(valueAt(values, SPEC));
  if (spec === undefined) return;
  if (spec !== SERVERLESS_SPEC && !specificationOf(spec)) {
    const help = "check its spelling; if it is right, waive this finding and set the instance's capacity";
    yield { path: SPEC, complaint: "which is not in the unofficial catalogue", help, severity: "warning" };
  }
  const series = seriesOf(spec);
  if (series && stringOf(values.series_code) && series !== values.series_code) {
    const complaint = `but the specification is of the ${series} series`;
    yield { path: ["series_code"], complaint, help: "use that series", rightValue: series, severity: "warning" };
  }
}

function* retentionFaults(values: Values): Iterable<Fault> {
  const hours = valueAt(values, RETENTION);
  if (hours == null) {
    const help = "set the hours in product_info";
    yield { ...combination(RETENTION, "so the provider sends 0 hours", help, 72), severity: "warning" };
  } else if (typeof hours === "number" && (hours < SHORTEST_RETENTION || hours > LONGEST_RETENTION)) {
    yield {
      path: RETENTION,
      complaint: `but the service probably allows only ${SHORTEST_RETENTION} to ${LONGEST_RETENTION} hours`,
      help: "check the limit for your region; if your value is allowed, waive this finding",
      severity: "warning",
    };
  }
}

function* serverlessCodeFaults(code: unknown, isInternational: boolean): Iterable<Fault> {
  const { china, international } = SERVERLESS_CODES;
  const path = ["commodity_code"];
  if (isUnknown(code) || code === international) return;
  if (code === china) {
    if (!isInternational) return;
    const complaint = "but another instance shows that this is an international account";
    yield { ...combination(path, complaint, "use the international code", international), severity: "warning" };
    return;
  }
  const complaint = "but a serverless instance needs the serverless code";
  yield isInternational
    ? combination(path, complaint, "use the code for an international account", international)
    : combination(path, complaint, `use "${china}", or "${international}" with an international account`, china);
}

function* serverlessFaults(values: Values): Iterable<Fault> {
  const needs = (path: ArgumentPath, what: string): Fault =>
    combination(
      path,
      `but a serverless instance needs ${what}`,
      "change that, or choose a specification that is not serverless",
    );
  const vswitches = valueAt(values, vpc("vswitches")) ?? [];
  const spec = stringOf(valueAt(values, SPEC));
  if (values.payment_type === "Subscription") yield needs(["payment_type"], '"PayAsYouGo"');
  if (Array.isArray(vswitches) && vswitches.length < 2) yield needs(vpc("vswitches"), "two vSwitches or more");
  if (isZero(valueAt(values, vpc("security_group_ids")))) yield needs(vpc("security_group_ids"), "a security group");
  if (spec !== undefined && !isServerlessSpec(spec)) {
    yield { ...needs(SPEC, `a serverless specification, such as "${SERVERLESS_SPEC}"`), severity: "warning" };
  }
}

function* editionFaults(values: Values, isCreated: boolean, isInternational: boolean): Iterable<Fault> {
  const subSeries = values.sub_series_code;
  const useCluster = (complaint: string): Fault =>
    combination(["sub_series_code"], complaint, 'use the sub-series "cluster_ha"', "cluster_ha");
  if (values.series_code === "ultimate" && (subSeries === "single_node" || subSeries === "serverless")) {
    yield useCluster('but the ultimate series has only "cluster_ha"');
  } else if (isCreated && subSeries === "single_node") {
    yield useCluster("which the service has not created since 9 November 2024");
  } else if (isCreated && subSeries === "serverless") {
    yield* serverlessFaults(values);
    yield* serverlessCodeFaults(values.commodity_code, isInternational);
  }
}

function* internetFaults(values: Values): Iterable<Fault> {
  const access = valueAt(values, internet("internet_spec"));
  const billing = valueAt(values, internet("flow_out_type"));
  const bandwidth = valueAt(values, internet("flow_out_bandwidth"));
  if (access === "disable" && (billing === "payByTraffic" || billing === "payByBandwidth")) {
    yield combination(internet("flow_out_type"), "but Internet access is off", "turn its billing off", "uninvolved");
  }
  if (access !== "enable") return;
  if (billing === "uninvolved") {
    const help = 'use "payByBandwidth", or pay by traffic';
    yield combination(internet("flow_out_type"), "but Internet access is on", help, "payByTraffic");
  }
  const isAllowed = typeof bandwidth === "number" && bandwidth >= 1 && bandwidth <= WIDEST_BANDWIDTH;
  if (billing === "payByBandwidth" && !isAllowed && !isUnknown(bandwidth)) {
    const complaint = `but payByBandwidth needs 1 to ${WIDEST_BANDWIDTH} Mbit/s`;
    yield combination(internet("flow_out_bandwidth"), complaint, "set a bandwidth in that range");
  }
}

/** What the service refuses in an instance's arguments taken together, and what it may refuse. */
export function instanceFaults(values: Values, isCreated: boolean, isInternational = false): Fault[] {
  return [
    ...specFaults(values),
    ...retentionFaults(values),
    ...editionFaults(values, isCreated, isInternational),
    ...internetFaults(values),
    ...idFaults(INSTANCE, values),
  ];
}
