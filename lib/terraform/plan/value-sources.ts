import { keyOf, moduleOf, moduleSteps, withoutKey } from "../../model/address";
import type { Resource, ResourceReference } from "../../model/resource";
import type { ArgumentPath } from "../../model/values";
import { cached, groupBy, indexBy, lazy, only, unique } from "../../support/collections";
import type { ModuleTree } from "../config/module-tree";
import { attributeAt } from "../config/bodies";
import { referencesOfAttribute } from "../graph/body-references";
import { moduleTarget, resourceTarget } from "../graph/targets";
import type { Attribute, Body, Reference } from "../syntax/tree";

/** Where an expression stands. */
interface Site {
  /** The module instance, with its keys. */
  readonly prefix: string;
  /** The resource or module block around it, and the key of that block's instance. */
  readonly body?: Body;
  readonly key: string;
}

/** Keeps a very long chain of locals from filling the call stack. */
const LONGEST_CHAIN = 500;

function isOwnKey([root, name]: Reference): boolean {
  return (root === "each" && name === "key") || (root === "count" && name === "index");
}

/** Follows a plan's references through variables, locals and outputs to the resources that a value comes from. */
export class ValueSources {
  private readonly byName = new Map<string, ResourceReference[]>();
  private depth = 0;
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
    private readonly root: ModuleTree,
    private readonly resources: readonly Resource[],
  ) {}

  /** A block with several instances counts only where the key is evident. */
  of({ address }: Resource, path: ArgumentPath): ResourceReference[] {
    const body = this.root.resourceAt(address)?.body;
    return this.follow(attributeAt(body, path), { prefix: moduleOf(address), body, key: keyOf(address) });
  }

  private follow(attribute: Attribute | undefined, site: Site, impliedKey = ""): ResourceReference[] {
    const tree = this.root.moduleAt(site.prefix);
    if (!tree) return [];
    const references = referencesOfAttribute(attribute);
    // `x[each.key]` shows as just these two. With a third, the key may have been computed.
    const likelyKey = references.length === 2 && references.some(isOwnKey) ? site.key : impliedKey;
    return references.flatMap((reference) => {
      const [root, name, next] = reference;
      if (root === "var") return this.variable(tree, site.prefix, String(name));
      if (root === "local") return this.local(tree, site.prefix, String(name));
      if (root === "module") return this.outputs(tree, site.prefix, reference, likelyKey);
      if (root === "each" && name === "value" && !impliedKey && references.length === 1)
        return this.eachValue(site, next === undefined ? undefined : String(next));
      return this.resource(tree, site.prefix, reference, likelyKey);
    });
  }

  private resource(tree: ModuleTree, prefix: string, reference: Reference, likelyKey: string): ResourceReference[] {
    const target = resourceTarget(tree, reference);
    if (!target) return [];
    const { key, attribute } = target;
    const block = prefix + target.block.address;
    const { byAddress, byBlock } = this.index();
    const resource = byAddress.get(block + (key || likelyKey)) ?? (key ? undefined : only(byBlock.get(block) ?? []));
    return resource ? [{ resource, attribute }] : [];
  }

  private eachValue(site: Site, attribute: string | undefined): ResourceReference[] {
    return this.follow(site.body?.attribute("for_each"), site, site.key || "[]")
      .filter(({ resource }) => resource.address.includes(site.key))
      .map(({ resource }) => ({ resource, attribute }));
  }

  private once(name: string, find: () => ResourceReference[]): ResourceReference[] {
    if (this.depth > LONGEST_CHAIN) return [];
    return cached(this.byName, name, () => {
      this.byName.set(name, []);
      this.depth++;
      const found = unique(find());
      this.depth--;
      return found;
    });
  }

  private local(tree: ModuleTree, prefix: string, name: string): ResourceReference[] {
    return this.once(`${prefix}local.${name}`, () => this.follow(tree.module.locals?.get(name), { prefix, key: "" }));
  }

  private variable({ call }: ModuleTree, prefix: string, name: string): ResourceReference[] {
    return this.once(`${prefix}var.${name}`, () => {
      const steps = moduleSteps(prefix);
      const key = keyOf(steps.pop()?.slice(0, -1) ?? "");
      return this.follow(call?.body.attribute(name), { prefix: steps.join(""), body: call?.body, key });
    });
  }

  private outputs(tree: ModuleTree, outer: string, reference: Reference, likelyKey: string): ResourceReference[] {
    const { child, key, output } = moduleTarget(tree, reference);
    if (!child) return [];
    const call = `${outer}module.${reference[1]}`;
    const prefix = only(this.index().modulesByCall.get(call) ?? []) ?? `${call}${key || likelyKey}.`;
    const { outputs } = child.module;
    return this.once(`${prefix}output.${output}`, () =>
      (output === undefined ? [...outputs.keys()] : [output]).flatMap((name) =>
        this.follow(outputs.get(name)?.attribute("value"), { prefix, key: "" }),
      ),
    );
  }
}
