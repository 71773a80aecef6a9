const PLAIN = /^[A-Za-z0-9-]+(?:_[A-Za-z0-9-]+)*$/;
const SEPARATOR = "__";

function encode(part: string, index: number): string {
  const isPlain = PLAIN.test(part) && (index > 0 || /^[A-Za-z]/.test(part));
  return isPlain ? part : `_${Buffer.from(part).toString("hex")}`;
}

/**
 * The name in a Terraform address: `mq__orders` for the topic `orders` of the instance `mq`. A part that could be
 * mistaken for the separator, or that Terraform would refuse, is written in hex, so no two lists share a name.
 *
 * These names are in users' states. A different one destroys the topic with its messages.
 */
export function logicalIdOf(parts: readonly string[]): string {
  // In Node 20, `join` can give text of two bytes a character, which would double the size of the whole stack in memory.
  return parts.reduce((id, part, index) => (index > 0 ? id + SEPARATOR : "") + encode(part, index), "");
}

/** For a name that is declared again, so that it is rendered and reported instead of being merged into the first. */
export function duplicateId(logicalId: string, occurrence: number): string {
  return `${logicalId}${SEPARATOR}_again${occurrence}`;
}
