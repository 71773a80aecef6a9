import { blockOf, moduleSteps } from "../../model/address";
import type { CommentedFacts, CommentedWaiver, Comments } from "../../model/comments";
import type { Values } from "../../model/values";
import { append } from "../../support/collections";
import type { BlockComment } from "../config/comment-settings";
import type { ModuleTree } from "../config/module-tree";
import { evaluateOrUnknown } from "../eval/evaluate";
import type { Scope } from "../eval/scope";
import { jsonBody } from "../syntax/json";
import type { ModelValues } from "./model-values";

/** The block of an address, and each module call around it, with no keys. */
function blocksAround(address: string): string[] {
  const steps = moduleSteps(blockOf(address));
  return [
    blockOf(address),
    ...steps.map((_, index) =>
      steps
        .slice(0, index + 1)
        .join("")
        .slice(0, -1),
    ),
  ];
}

/** Applies each `# rocketmq-iac:` comment to every instance of its block. A string in it is a Terraform template. */
export function commentsFor(
  root: ModuleTree,
  resources: readonly { readonly address: string; readonly scope: Scope }[],
  model: ModelValues,
): Comments | undefined {
  const byBlock = new Map<string, readonly BlockComment[]>();
  for (const { module, prefix } of root.all())
    for (const [address, comments] of module.comments?.() ?? []) byBlock.set(prefix + address, comments);
  if (byBlock.size === 0) return undefined;

  const addresses = new Map<BlockComment, string[]>();
  for (const [block, comments] of byBlock) for (const comment of comments) append(addresses, comment, block);
  const facts: CommentedFacts[] = [];
  for (const resource of resources) {
    for (const comment of blocksAround(resource.address).flatMap((block) => byBlock.get(block) ?? [])) {
      append(addresses, comment, resource.address);
      const expression = jsonBody("a rocketmq-iac comment", comment).attribute("facts")?.expression;
      if (!expression || Object.keys(comment.facts).length === 0) continue;
      facts.push({
        address: resource.address,
        facts: model.toModel(evaluateOrUnknown(expression, resource.scope)) as Values,
      });
    }
  }
  const waivers = [...addresses].flatMap(([comment, covered]) =>
    comment.waivers.map((fields): CommentedWaiver => ({ fields, addresses: covered })),
  );
  return { facts, waivers };
}

/** A deleted block takes its comment with it, so what the older configuration said of it still counts. */
export function withEarlierFacts(
  comments: Comments | undefined,
  earlier: readonly CommentedFacts[],
): Comments | undefined {
  if (earlier.length === 0) return comments;
  return { waivers: comments?.waivers ?? [], facts: [...(comments?.facts ?? []), ...earlier] };
}
