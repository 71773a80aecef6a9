import { blockOf, keyOf, moduleOf, moduleSteps, withoutKey } from "../../model/address";
import { cached, groupBy, indexBy, lazy, only, unique } from "../../support/collections";
import type { ResourceReference, Resource } from "../../model/resource";
import { own, type ArgumentPath, type Values } from "../../model/values";
import { expressionAt, parseReference, referencesOf, type Modules } from "./modules";

/** Where an expression stands. */
interface Site {
  /** The module instance, with its keys. */
  readonly prefix: string;
  /** The resource or module block, and the key of its instance. */
  readonly block: Values;
  readonly key: string;
}

const OWN_KEY = ["each.key", "count.index"];

/** Follows a plan's references through variables and outputs to the resources that a value comes from. */
export class Referents {
  private readonly throughModules = new Map<string, ResourceReference[]>();
  private readonly index = lazy(() => {
    const kept = this.resources.filter((resource) => resource.after);
    const innermost = unique(kept.map(({ address }) => moduleOf(address)));
    const modules = unique(
      innermost.flatMap((prefix) => moduleSteps(prefix).map((_, end, steps) => steps.slice(0, end + 1).join(""))),
    );
    return {
      byAddress: indexBy(kept, ({ address }) => address),
      byBlock: groupBy(kept, ({ address }) => withoutKey(address)),
      modulesByCall: groupBy(modules, (prefix) => withoutKey(prefix.slice(0, -1))),
    };
  });

  constructor(
    private readonly modules: Modules,
    private readonly resources: readonly Resource[],
  ) {}

  /** A block with several instances counts only where the key is evident. */
  of({ address }: Resource, path: ArgumentPath): ResourceReference[] {
    const block = this.modules.blockAt(address);
    return block
      ? this.follow(expressionAt(block, path), { prefix: moduleOf(address), block, key: keyOf(address) })
      : [];
  }

  private follow(expression: unknown, site: Site, impliedKey = ""): ResourceReference[] {
    const references = referencesOf(expression);
    // `x[each.key]` shows as just these two. With a third, the key may have been computed.
    const usesOwnKey = references.length === 2 && references.some((reference) => OWN_KEY.includes(reference));
    const likelyKey = usesOwnKey ? site.key : impliedKey;
    return references.flatMap((reference) => {
      const { type, name, key, attribute } = parseReference(reference);
      if (type === "var") return this.once(`${site.prefix}var.${name}`, () => this.variable(site.prefix, name));
      if (type === "module") return this.outputs(`${site.prefix}module.${name}`, key || likelyKey, attribute);
      if (type === "each" && name === "value" && !impliedKey && references.length === 1) {
        const sources = this.follow(site.block.for_each_expression, site, site.key || "[]");
        return sources
          .filter(({ resource }) => resource.address.includes(site.key))
          .map(({ resource }) => ({ resource, attribute }));
      }
      const block = `${site.prefix}${type}.${name}`;
      const { byAddress, byBlock } = this.index();
      const resource = byAddress.get(block + (key || likelyKey)) ?? (key ? undefined : only(byBlock.get(block) ?? []));
      return resource ? [{ resource, attribute }] : [];
    });
  }

  private once(key: string, find: () => ResourceReference[]): ResourceReference[] {
    return cached(this.throughModules, key, () => {
      this.throughModules.set(key, []);
      return unique(find());
    });
  }

  private variable(prefix: string, name: string): ResourceReference[] {
    const steps = moduleSteps(prefix);
    const call = this.modules.at(blockOf(prefix))?.call;
    const last = steps.pop();
    if (!call || !last) return [];
    return this.follow(own(call.expressions, name), {
      prefix: steps.join(""),
      block: call,
      key: keyOf(last.slice(0, -1)),
    });
  }

  private outputs(call: string, key: string, name: string | undefined): ResourceReference[] {
    return this.once(`${call}${key}.output.${name}`, () => {
      const instances = this.index().modulesByCall.get(call) ?? [];
      const prefix = only(instances) ?? `${call}${key}.`;
      const outputs = this.modules.at(blockOf(prefix))?.outputs ?? {};
      const names = name === undefined ? Object.keys(outputs) : [name];
      return names.flatMap((each) =>
        this.follow(own(own(outputs, each), "expression"), { prefix, block: {}, key: "" }),
      );
    });
  }
}
