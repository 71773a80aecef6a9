import { promisify } from "node:util";
import { Server, ServerCredentials, type handleUnaryCall } from "@grpc/grpc-js";
import type { Fields } from "../service/records";
import type { Service } from "../service/service";
import { apply, read } from "./operations";
import { planState, replacingPaths, type Path } from "./plan";
import { blockMessage, errorMessage, providerDefinition, type Method } from "./protocol";
import { argumentErrors, resourceType, type ResourceType } from "./resource-types";
import { SCHEMA } from "./schema";
import { fitToSchema, fromWire, toWire, type WireValue } from "./values";

/** Each method's request has some of these fields. */
interface Request {
  type: string;
  id: string;
  config: WireValue;
  prior: WireValue;
  planned: WireValue;
  stored: { json: Buffer };
}

type Handler = (request: Request, service: Service) => object | Promise<object>;

const DEFINITION = providerDefinition();

const SCHEMA_RESPONSE = {
  provider: { block: blockMessage(SCHEMA.provider.block) },
  resources: Object.fromEntries(
    Object.entries(SCHEMA.resource_schemas).map(([name, { block }]) => [name, { block: blockMessage(block) }]),
  ),
  capabilities: { schemaMayBeCached: true },
};

const decodeAs = (type: ResourceType, value: WireValue) => fromWire(type.block, value);

const pathMessage = (path: Path) => ({
  steps: path.map((step) => (typeof step === "string" ? { name: step } : { index: step })),
});

// `legacyTypes` tells Terraform to allow what the real provider's SDK does, such as returning "" for null.
const HANDLERS: Record<Method, Handler> = {
  GetSchema: () => SCHEMA_RESPONSE,
  PrepareProviderConfig: ({ config }) => ({ config }),
  Configure: () => ({}),
  Stop: () => ({}),

  ValidateResourceTypeConfig(request) {
    const type = resourceType(request.type);
    return { diagnostics: argumentErrors(type, decodeAs(type, request.config) as Fields).map(errorMessage) };
  },

  UpgradeResourceState(request) {
    const stored = JSON.parse(request.stored.json.toString());
    return { state: toWire(fitToSchema(resourceType(request.type).block, stored)) };
  },

  async ReadResource(request, service) {
    const type = resourceType(request.type);
    return { state: toWire(await read(service, type, decodeAs(type, request.prior) as Fields)) };
  },

  PlanResourceChange(request) {
    const type = resourceType(request.type);
    const prior = decodeAs(type, request.prior);
    const planned = planState(type, prior, decodeAs(type, request.config) as Fields);
    const replacing = prior ? replacingPaths(type, prior, planned) : [];
    return { state: toWire(planned), replacing: replacing.map(pathMessage), legacyTypes: true };
  },

  async ApplyResourceChange(request, service) {
    const type = resourceType(request.type);
    const { state, error } = await apply(service, type, decodeAs(type, request.prior), decodeAs(type, request.planned));
    return { state: toWire(state), diagnostics: error ? [errorMessage(error.message)] : [], legacyTypes: true };
  },

  // Terraform fills in the rest with a read.
  ImportResourceState: ({ type, id }) => ({
    imported: [{ type, state: toWire(fitToSchema(resourceType(type).block, { id })) }],
  }),
};

function unaryCall(handler: Handler, service: Service): handleUnaryCall<Request, object> {
  return async ({ request }, respond) => {
    try {
      respond(null, await handler(request, service));
    } catch (error) {
      respond(null, { diagnostics: [errorMessage(String(error))] });
    }
  };
}

/** Serves the provider on a Unix socket, in this process. */
export async function serveProvider(service: Service, socket: string): Promise<Server> {
  const server = new Server({ "grpc.enable_channelz": 0 });
  const calls = Object.entries(HANDLERS).map(([name, handler]) => [name, unaryCall(handler, service)]);
  server.addService(DEFINITION, Object.fromEntries(calls));
  await promisify(server.bindAsync).call(server, `unix:${socket}`, ServerCredentials.createInsecure());
  return server;
}

/** The value of `TF_REATTACH_PROVIDERS`, which makes both engines use a running provider and install none. */
export function reattachSetting(socket: string): string {
  const running = {
    Protocol: "grpc",
    ProtocolVersion: 5,
    Pid: process.pid,
    Test: true,
    Addr: { Network: "unix", String: socket },
  };
  const hosts = ["registry.terraform.io", "registry.opentofu.org"];
  const addresses = hosts.flatMap((host) => [`${host}/aliyun/alicloud`, `${host}/hashicorp/alicloud`]);
  return JSON.stringify(Object.fromEntries(addresses.map((address) => [address, running])));
}
