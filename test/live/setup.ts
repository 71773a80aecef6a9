import { checkLive, type LiveCheckOptions } from "../../lib/validator";
import type { StandIn } from "../stand-in";
import { LIVE } from "../stand-in/control-api";
import { CLI } from "../support/cli";
import { fileWith } from "../support/files";

/** The real waits would only make the tests slow. */
export const QUICK = { firstWaitMs: 1, retries: 2 };

export const SHOP = {
  topics: ["orders", "DLQ-orders"],
  groups: {
    billing: { deadLetterTopic: "DLQ-orders", unread: { orders: 0 } },
    "DLQ-reader": { unread: { "DLQ-orders": 0 } },
  },
};

export function audit(calls: LiveCheckOptions["calls"] = {}) {
  return checkLive(LIVE, { config: false, calls: { ...QUICK, ...calls } });
}

/** Checks an input with `--live`. The provider's region comes from its environment variable. */
export function checkedLive(input: object, { against, config, ...options }: any = {}) {
  process.env.ALIBABA_CLOUD_REGION = "cn-hangzhou";
  return checkLive(fileWith(input), {
    live: true,
    calls: QUICK,
    against: against && fileWith(against),
    config: config ? fileWith(config) : false,
    ...options,
  });
}

/** A manifest with these things on the instance `rmq-1`, which is managed somewhere else. */
export function onService(inside: object, more: object = {}) {
  return { stack: "shop", existingInstances: { mq: { instanceId: "rmq-1", ...inside } }, ...more };
}

/** Runs the built command without blocking this process, which serves its calls. */
export function command(cloud: StandIn, args: string[], env?: NodeJS.ProcessEnv) {
  return cloud.run(process.execPath, [CLI, ...args], { env });
}
