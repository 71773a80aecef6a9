import { InputError } from "../support/input-error";
import { vendorLibraries, type Sdk, type SdkClient, type VendorLibraries } from "./libraries";
import type { InstanceLocation } from "./location";

const ENDPOINT_VARIABLE = "ROCKETMQ_IAC_ENDPOINT";
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface Connection {
  readonly sdk: Sdk;
  readonly client: SdkClient;
}

/** With only a region, the SDK would make a host name that has no region in it. */
export function endpointOf(region: string): URL {
  const replacement = process.env[ENDPOINT_VARIABLE];
  if (!replacement) return new URL(`https://rocketmq.${region}.aliyuncs.com`);
  const url = URL.canParse(replacement) ? new URL(replacement) : undefined;
  // A request carries the security token, so it never crosses a network unencrypted.
  const isSafe = url?.protocol === "https:" || (url?.protocol === "http:" && LOOPBACK.test(url.hostname));
  if (!url || !isSafe || url.href !== `${url.origin}/`) {
    throw new InputError(ENDPOINT_VARIABLE, "it must be https://HOST, or http://127.0.0.1:PORT on this machine");
  }
  return url;
}

/** The chain's own errors can quote a credentials file, so they are never shown. */
async function findCredentials({ credentials }: VendorLibraries, label: string): Promise<object> {
  const chain = new credentials.default();
  try {
    await chain.getCredential();
    return chain;
  } catch {
    throw new InputError(
      label,
      "no Alibaba Cloud credentials were found; set ALIBABA_CLOUD_ACCESS_KEY_ID and " +
        "ALIBABA_CLOUD_ACCESS_KEY_SECRET, or run `aliyun configure`",
    );
  }
}

export async function connect({ region, label }: InstanceLocation, timeoutMs: number): Promise<Connection> {
  const { protocol, host } = endpointOf(region);
  const libraries = vendorLibraries(label);
  const config = new libraries.core.$OpenApiUtil.Config({
    credential: await findCredentials(libraries, label),
    regionId: region,
    protocol: protocol.replace(":", ""),
    endpoint: host,
    connectTimeout: timeoutMs,
    readTimeout: timeoutMs,
  });
  return { sdk: libraries.sdk, client: new libraries.sdk.default(config) };
}
