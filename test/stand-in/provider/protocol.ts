import type { ServiceDefinition } from "@grpc/grpc-js";
import { fromJSON } from "@grpc/proto-loader";
import { attributesOf, nestedBlocksOf, type Block } from "./schema";

/** The fields that we use of plugin protocol 5, each as its number and type. `[]` marks a list and `{}` a map. */
type Message = Record<string, [id: number, type: string]>;

const MESSAGES: Record<string, Message> = {
  Value: { msgpack: [1, "bytes"] },
  RawState: { json: [1, "bytes"] },
  Diagnostic: { severity: [1, "int32"], summary: [2, "string"] },
  Path: { steps: [1, "Step[]"] },
  Step: { name: [1, "string"], index: [3, "int64"] },
  Schema: { block: [2, "Block"] },
  Block: { attributes: [2, "Attribute[]"], nested: [3, "NestedBlock[]"] },
  Attribute: {
    name: [1, "string"],
    type: [2, "bytes"],
    required: [4, "bool"],
    optional: [5, "bool"],
    computed: [6, "bool"],
  },
  NestedBlock: {
    name: [1, "string"],
    block: [2, "Block"],
    nesting: [3, "int32"],
    min_items: [4, "int64"],
    max_items: [5, "int64"],
  },
  Capabilities: { schemaMayBeCached: [2, "bool"] },
  Imported: { type: [1, "string"], state: [2, "Value"] },
};

const METHODS = {
  GetSchema: [{}, { provider: [1, "Schema"], resources: [2, "Schema{}"], capabilities: [6, "Capabilities"] }],
  PrepareProviderConfig: [{ config: [1, "Value"] }, { config: [1, "Value"] }],
  Configure: [{}, {}],
  ValidateResourceTypeConfig: [{ type: [1, "string"], config: [2, "Value"] }, { diagnostics: [1, "Diagnostic[]"] }],
  UpgradeResourceState: [
    { type: [1, "string"], stored: [3, "RawState"] },
    { state: [1, "Value"], diagnostics: [2, "Diagnostic[]"] },
  ],
  ReadResource: [
    { type: [1, "string"], prior: [2, "Value"] },
    { state: [1, "Value"], diagnostics: [2, "Diagnostic[]"] },
  ],
  PlanResourceChange: [
    { type: [1, "string"], prior: [2, "Value"], config: [4, "Value"] },
    { state: [1, "Value"], replacing: [2, "Path[]"], diagnostics: [4, "Diagnostic[]"], legacyTypes: [5, "bool"] },
  ],
  ApplyResourceChange: [
    { type: [1, "string"], prior: [2, "Value"], planned: [3, "Value"] },
    { state: [1, "Value"], diagnostics: [3, "Diagnostic[]"], legacyTypes: [4, "bool"] },
  ],
  ImportResourceState: [
    { type: [1, "string"], id: [2, "string"] },
    { imported: [1, "Imported[]"], diagnostics: [2, "Diagnostic[]"] },
  ],
  Stop: [{}, {}],
} satisfies Record<string, [request: Message, response: Message]>;

export type Method = keyof typeof METHODS;

const NESTING = { single: 1, list: 2, set: 3 };
const SEVERITY_ERROR = 1;

export const errorMessage = (summary: string) => ({ severity: SEVERITY_ERROR, summary });

export function blockMessage(block: Block): object {
  return {
    attributes: attributesOf(block).map(([name, attribute]) => ({
      ...attribute,
      name,
      type: Buffer.from(JSON.stringify(attribute.type)),
    })),
    nested: nestedBlocksOf(block).map(([name, nested]) => ({
      ...nested,
      name,
      block: blockMessage(nested.block),
      nesting: NESTING[nested.nesting_mode],
    })),
  };
}

function fieldDescriptor([id, type]: Message[string]) {
  if (type.endsWith("[]")) return { id, type: type.slice(0, -2), rule: "repeated" };
  if (type.endsWith("{}")) return { id, type: type.slice(0, -2), keyType: "string" };
  return { id, type };
}

function messageDescriptor(message: Message) {
  return { fields: Object.fromEntries(Object.entries(message).map(([name, field]) => [name, fieldDescriptor(field)])) };
}

export function providerDefinition(): ServiceDefinition {
  const types: Record<string, object> = {};
  const methods: Record<string, object> = {};
  for (const [name, message] of Object.entries(MESSAGES)) types[name] = messageDescriptor(message);
  for (const [name, [request, response]] of Object.entries(METHODS)) {
    types[`${name}Request`] = messageDescriptor(request);
    types[`${name}Response`] = messageDescriptor(response);
    methods[name] = { requestType: `${name}Request`, responseType: `${name}Response` };
  }
  const root = { nested: { tfplugin5: { nested: { ...types, Provider: { methods } } } } };
  return fromJSON(root as Parameters<typeof fromJSON>[0])["tfplugin5.Provider"] as ServiceDefinition;
}
