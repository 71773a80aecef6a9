import { isServerlessSpec, seriesOf, SERVERLESS_SPEC, specificationOf } from "../../service/catalogue";
import { isUnknown } from "../../model/unknown";
import { isZero, stringOf, valueAt, type ArgumentPath, type Values } from "../../model/values";
import type { Fault } from "./faults";

const SPEC = ["product_info", "msg_process_spec"];
const RETENTION = ["product_info", "message_retention_time"];
const vpc = (name: string): ArgumentPath => ["network_info", "vpc_info", name];
const internet = (name: string): ArgumentPath => ["network_info", "internet_info", name];

/** Recalled from the console, not confirmed. */
const [SHORTEST_RETENTION, LONGEST_RETENTION] = [24, 720];
const WIDEST_BANDWIDTH = 1000;

type Found = Fault | false | undefined;

function combination(path: ArgumentPath, complaint: string, help: string): Fault {
  return { path, complaint, help, isOfWhole: true };
}

function productFaults(values: Values): Found[] {
  const spec = stringOf(valueAt(values, SPEC));
  const series = stringOf(values.series_code);
  const hours = valueAt(values, RETENTION);
  const implied = spec && seriesOf(spec);
  return [
    spec !== undefined &&
      spec !== SERVERLESS_SPEC &&
      !specificationOf(spec) && {
        path: SPEC,
        complaint: "which is not in the unofficial catalogue",
        help: "check its spelling; if it is right, waive this and state the instance's capacity",
        severity: "warning",
      },
    Boolean(implied && series && implied !== series) && {
      path: ["series_code"],
      complaint: `but the specification is of the ${implied} series`,
      help: `set it to "${implied}"`,
      severity: "warning",
    },
    hours == null && {
      ...combination(RETENTION, "so the provider sends 0 hours", "set it, to 72 for example"),
      severity: "warning",
    },
    typeof hours === "number" &&
      (hours < SHORTEST_RETENTION || hours > LONGEST_RETENTION) && {
        path: RETENTION,
        complaint: `and the service is thought to allow ${SHORTEST_RETENTION} to ${LONGEST_RETENTION} hours`,
        help: "check the limit for your region; if it is right, waive this",
        severity: "warning",
      },
  ];
}

function serverlessFaults(values: Values): Found[] {
  const needs = (path: ArgumentPath, what: string): Fault =>
    combination(
      path,
      `but a serverless instance needs ${what}`,
      "change that, or choose a specification that is not serverless",
    );
  const vswitches = valueAt(values, vpc("vswitches")) ?? [];
  const code = values.commodity_code;
  const spec = stringOf(valueAt(values, SPEC));
  return [
    values.payment_type === "Subscription" && needs(["payment_type"], '"PayAsYouGo"'),
    Array.isArray(vswitches) && vswitches.length < 2 && needs(vpc("vswitches"), "two vSwitches or more"),
    isZero(valueAt(values, vpc("security_group_ids"))) && needs(vpc("security_group_ids"), "a security group"),
    !isUnknown(code) &&
      code !== "ons_rmqsrvlesspost_public_cn" &&
      needs(["commodity_code"], '"ons_rmqsrvlesspost_public_cn"'),
    spec !== undefined &&
      !isServerlessSpec(spec) && {
        ...needs(SPEC, `a serverless specification, such as "${SERVERLESS_SPEC}"`),
        severity: "warning",
      },
  ];
}

function editionFaults(values: Values, isCreated: boolean): Found[] {
  const subSeries = values.sub_series_code;
  if (values.series_code === "ultimate" && (subSeries === "single_node" || subSeries === "serverless")) {
    return [
      combination(["sub_series_code"], 'but the ultimate series has only "cluster_ha"', 'set it to "cluster_ha"'),
    ];
  }
  if (!isCreated) return [];
  if (subSeries === "serverless") return serverlessFaults(values);
  return [
    subSeries === "single_node" &&
      combination(
        ["sub_series_code"],
        "which the service has not created since 9 November 2024",
        'set it to "cluster_ha"',
      ),
  ];
}

function internetFaults(values: Values): Found[] {
  const [access, billing, bandwidth] = ["internet_spec", "flow_out_type", "flow_out_bandwidth"].map((name) =>
    valueAt(values, internet(name)),
  );
  const isBilled = billing === "payByTraffic" || billing === "payByBandwidth";
  const isWidth = typeof bandwidth === "number" && bandwidth >= 1 && bandwidth <= WIDEST_BANDWIDTH;
  return [
    access === "disable" &&
      isBilled &&
      combination(internet("flow_out_type"), "but Internet access is off", 'set it to "uninvolved"'),
    access === "enable" &&
      billing === "uninvolved" &&
      combination(
        internet("flow_out_type"),
        "but Internet access is on",
        'set it to "payByTraffic" or "payByBandwidth"',
      ),
    access === "enable" &&
      billing === "payByBandwidth" &&
      !isWidth &&
      !isUnknown(bandwidth) &&
      combination(
        internet("flow_out_bandwidth"),
        `but payByBandwidth needs 1 to ${WIDEST_BANDWIDTH} Mbit/s`,
        "set a bandwidth in that range",
      ),
  ];
}

/** Props take strings as text, so an expression written as one would reach the service letter for letter. */
function idFaults(values: Values): Found[] {
  return [vpc("vpc_id"), vpc("security_group_ids"), [...vpc("vswitches"), "vswitch_id"]].map(
    (path) =>
      stringOf(valueAt(values, path))?.includes("${") && {
        path,
        complaint: "which is text and not an expression",
        help: "pass a token, or { variable: NAME }",
      },
  );
}

/** What the service refuses in an instance's arguments taken together, and what it may refuse. */
export function instanceFaults(values: Values, isCreated: boolean): Fault[] {
  const found = [
    ...productFaults(values),
    ...editionFaults(values, isCreated),
    ...internetFaults(values),
    ...idFaults(values),
  ];
  return found.filter((fault) => typeof fault === "object");
}
