import { unique } from "../../support/collections";
import type { Attribute, Block, Body, Located } from "../syntax/tree";

const DYNAMIC = "dynamic";

function dynamicTypes(body: Body): (string | undefined)[] {
  return body.blocks(DYNAMIC, 1).map(({ labels }) => labels[0]);
}

/**
 * A block with an override file's block laid over it. An argument, or all nested blocks of a type, are replaced.
 * Only `lifecycle` is merged argument by argument.
 */
export class OverriddenBody implements Body {
  constructor(
    private readonly base: Body,
    private readonly override: Body,
  ) {}

  names(): readonly string[] {
    return unique([...this.base.names(), ...this.override.names()]);
  }

  attribute(name: string): Attribute | undefined {
    return this.ownerOf(name).attribute(name);
  }

  attributes(): readonly Attribute[] {
    return this.names().flatMap((name) => this.attribute(name) ?? []);
  }

  blocks(type: string, labelCount: number): readonly Block[] {
    if (type === "lifecycle") return this.lifecycle();
    if (type !== DYNAMIC) return this.ownerOf(type).blocks(type, labelCount);
    const kept = this.base.blocks(DYNAMIC, 1).filter(({ labels }) => this.ownerOf(labels[0] ?? "") === this.base);
    return [...kept, ...this.override.blocks(DYNAMIC, 1)];
  }

  locate(name: string): Located | undefined {
    return this.ownerOf(name).locate(name);
  }

  private ownerOf(name: string): Body {
    const isOverridden = this.override.names().includes(name) || dynamicTypes(this.override).includes(name);
    return isOverridden ? this.override : this.base;
  }

  private lifecycle(): readonly Block[] {
    const [base] = this.base.blocks("lifecycle", 0);
    const [override] = this.override.blocks("lifecycle", 0);
    if (!base || !override) return [base ?? override ?? []].flat();
    return [{ type: base.type, labels: [], range: undefined, body: new OverriddenBody(base.body, override.body) }];
  }
}
