import { RESOURCE_TYPES, type Block, type Placed } from "./layout";

export const SERVICE = "service";

export function instanceAddress(label: string): string {
  return `${RESOURCE_TYPES.instance}.${label}`;
}

export function moduleOf(block: Block): string | undefined {
  if (block.repeat === "service") return SERVICE;
  return block.inOwnModule ? block.label : undefined;
}

export function resourceAddress(block: Block): string {
  return `${RESOURCE_TYPES[block.kind]}.${block.label}`;
}

/** What the root module writes to depend on the block or to remove it. */
export function rootAddress(block: Block): string {
  const module = moduleOf(block);
  return module ? `module.${module}` : resourceAddress(block);
}

export function keyOf({ block, member }: Placed): string | number {
  if (block.repeat === "count") return block.members.findIndex((other) => other === member);
  return block.repeat === "set" ? member.name : member.key;
}

export function addressInModule(placed: Placed): string {
  const { block } = placed;
  if (block.repeat === "single") return resourceAddress(block);
  return `${resourceAddress(block)}[${block.repeat === "service" ? 0 : JSON.stringify(keyOf(placed))}]`;
}

export function addressOf(placed: Placed): string {
  const { block, member } = placed;
  if (block.repeat === "service") return `module.${SERVICE}["${member.key}"].${addressInModule(placed)}`;
  return block.inOwnModule ? `module.${block.label}.${addressInModule(placed)}` : addressInModule(placed);
}
