/* eslint-disable @typescript-eslint/no-require-imports -- only a run that reads the service pays for loading these */
import { createRequire } from "node:module";
import { InputError } from "../support/input-error";

const SDK = "@alicloud/rocketmq20220801";

export type Sdk = typeof import("@alicloud/rocketmq20220801");
export type SdkClient = InstanceType<Sdk["default"]>;

export interface VendorLibraries {
  readonly sdk: Sdk;
  readonly core: typeof import("@alicloud/openapi-core");
  readonly credentials: typeof import("@alicloud/credentials");
}

export const pLimit = (): typeof import("p-limit") => require("p-limit") as typeof import("p-limit");

export const pRetry = (): typeof import("p-retry") => require("p-retry") as typeof import("p-retry");

function findSdk(label: string): string {
  try {
    return require.resolve(SDK);
  } catch {
    throw new InputError(label, `reading the service needs the vendor's SDK; run: npm install --save-dev ${SDK}`);
  }
}

/** Each library is loaded from the one that depends on it, so users install only the SDK, with any package manager. */
export function vendorLibraries(label: string): VendorLibraries {
  const sdkFile = findSdk(label);
  const fromSdk = createRequire(sdkFile);
  const fromCore = createRequire(fromSdk.resolve("@alicloud/openapi-core"));
  return {
    sdk: fromSdk(sdkFile) as Sdk,
    core: fromSdk("@alicloud/openapi-core") as VendorLibraries["core"],
    credentials: fromCore("@alicloud/credentials") as VendorLibraries["credentials"],
  };
}
