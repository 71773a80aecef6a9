import { RESOURCE_TYPES, type Kind } from "../scenario/layout";

const KINDS = Object.keys(RESOURCE_TYPES) as Kind[];
const MIRRORED_NAME = new RegExp(`^(${KINDS.join("|")})__(.+)$`);

export function kindOfType(type: string): Kind | undefined {
  return KINDS.find((kind) => RESOURCE_TYPES[kind] === type);
}

export function mirrorName(kind: Kind, name: string): string {
  return `${kind}__${name}`;
}

export function parseMirrorName(mirrored: string): { kind: Kind; name: string } | undefined {
  const match = MIRRORED_NAME.exec(mirrored);
  return match ? { kind: match[1] as Kind, name: match[2] as string } : undefined;
}

/** Rewrites every address and reference in a text. */
export function mirrorReferences(text: string): string {
  return KINDS.reduce(
    (result, kind) => result.replaceAll(`${RESOURCE_TYPES[kind]}.`, `terraform_data.${mirrorName(kind, "")}`),
    text.replace(/(?<!\b(?:var|value))\.topic_name\b/g, ".triggers_replace.topic_name"),
  );
}

export function restoreReferences(text: string): string {
  return KINDS.reduce(
    (result, kind) => result.replaceAll(`terraform_data.${mirrorName(kind, "")}`, `${RESOURCE_TYPES[kind]}.`),
    text.replaceAll(".triggers_replace", ""),
  );
}
