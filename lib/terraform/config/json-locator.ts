import { blockOf } from "../../model/address";
import { lazy } from "../../support/collections";
import type { Locator } from "../../model/finding";
import { endOfString } from "../../io/json";
import { Lines } from "../../io/lines";

/**
 * The offset of each resource's name, by address, and of each key inside it, by `address key`. Lists are looked
 * through, so both of Terraform's block forms give the same paths.
 */
function indexKeys(text: string): Map<string, number> {
  const offsets = new Map<string, number>();
  const path: string[] = [];
  const significant = /["{}]/g;
  const colon = /\s*:/y;
  let address = "";
  for (let match = significant.exec(text); match; match = significant.exec(text)) {
    if (match[0] === "{") path.push("");
    else if (match[0] === "}") path.pop();
    else {
      colon.lastIndex = significant.lastIndex = endOfString(text, match.index) + 1;
      if (!colon.test(text)) continue;
      const key = (path[path.length - 1] = text.slice(match.index + 1, significant.lastIndex - 1));
      if (path[0] === "module" && path.length === 2) offsets.set(`module.${key}`, match.index);
      if (path[0] !== "resource" || path.length < 3 || path[3] === "//") continue;
      if (path.length === 3) offsets.set((address = `${path[1]}.${key}`), match.index);
      else if (path[1]?.startsWith("alicloud_rocketmq")) offsets.set(`${address} ${key}`, match.index);
    }
  }
  return offsets;
}

/** Finds resources in a file of Terraform JSON. */
export function jsonLocator(file: string, text: string): Locator {
  const offsets = lazy(() => indexKeys(text));
  const lines = lazy(() => new Lines(text));
  return (address, at) => {
    const block = blockOf(address);
    const offset = offsets().get(`${block} ${at}`) ?? offsets().get(block);
    if (offset === undefined) return undefined;
    const position = lines().position(file, offset);
    // A line that holds more than this one key may hold anything.
    return position.excerpt?.match(/":/g)?.length === 1 ? position : { ...position, excerpt: undefined };
  };
}
