import schemas from "../../fixtures/provider-schema.json";

export interface Attribute {
  type: string | unknown[];
  required?: boolean;
  optional?: boolean;
  computed?: boolean;
}

export interface NestedBlock {
  nesting_mode: "single" | "list" | "set";
  block: Block;
  min_items?: number;
  max_items?: number;
}

export interface Block {
  attributes?: Record<string, Attribute>;
  block_types?: Record<string, NestedBlock>;
}

interface ProviderSchema {
  provider: { block: Block };
  resource_schemas: Record<string, { block: Block }>;
}

export const SCHEMA = Object.values(schemas.provider_schemas)[0] as unknown as ProviderSchema;

export const attributesOf = (block: Block) => Object.entries(block.attributes ?? {});
export const nestedBlocksOf = (block: Block) => Object.entries(block.block_types ?? {});
