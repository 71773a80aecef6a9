import { blockOf } from "../model/address";
import { InputError } from "../support/input-error";
import { INSTANCE, TOPIC } from "../model/resource-types";
import { schemaOf, TARGET_PATH } from "../service/provider";
import type { Resource } from "../model/resource";
import type { Group, Instance, Topic } from "../model/topology";
import { isZero, recordsOf, valueAt, type Values } from "../model/values";
import { isTrue, lifecycleOf } from "../terraform/config/blocks";
import { referencesIn } from "../terraform/graph/dependencies";
import type { Pair } from "../inputs/pairing";
import { TEMPORARY_TOPIC_REMARK } from "../analysis/losses";
import { canBeMoved, type Managed, type AddressChange } from "../analysis/address-changes";
import { bodyOf, jsonOf } from "./body-of";
import { Draft } from "./draft";
import type { Remedy } from "./remedies";

const REPEATS = /\b(each|count)\./;

function holdsSecret(value: unknown, secrets: ReadonlySet<string>): boolean {
  if (typeof value === "string") return secrets.has(value);
  return typeof value === "object" && value !== null && Object.values(value).some((item) => holdsSecret(item, secrets));
}

/** One step in the making: a draft of each stack that is a configuration. */
export class Drafts {
  private readonly drafts: (Draft | undefined)[];
  /** The addresses at which instances are kept. */
  private readonly kept = new Map<Resource, string>();

  constructor(private readonly pairs: readonly Pair[]) {
    this.drafts = pairs.map(({ after, before }) =>
      after.kind === "configuration"
        ? new Draft(after, before?.kind === "configuration" ? before.configuration : undefined)
        : undefined,
    );
  }

  /** The step as inputs to check, each against what its stack had before. */
  with(remedies: readonly Remedy[]): Pair[] {
    for (const remedy of remedies) this.apply(remedy);
    if (remedies.length > 0) this.keepOutputsInUse();
    return this.pairs.map((pair, index) => ({
      ...pair,
      after: this.drafts[index]?.input ?? pair.after,
      isRemoved: false,
    }));
  }

  private draftOf({ stack }: Resource): Draft | undefined {
    return this.drafts[Number(stack.id)];
  }

  private apply(remedy: Remedy): void {
    if (remedy.kind === "move") return this.move(remedy.addressChange);
    if (remedy.kind === "stand-in") return this.standIn(remedy.name, remedy.groups);
    const { resource } = remedy.subject;
    const draft = this.draftOf(resource);
    if (!draft) return;
    switch (remedy.kind) {
      case "hold":
        return resource.after
          ? this.revert(remedy.subject, draft)
          : this.keep(remedy.subject, draft, resource.before ?? {});
      case "detach": {
        const policy = { ...recordsOf(resource.before?.consume_retry_policy)[0], dead_letter_target_topic: "" };
        return this.keep(remedy.subject, draft, { ...resource.before, consume_retry_policy: [policy] });
      }
      case "create-first":
        return draft.setCreateFirst(resource.address, true);
      case "destroy-first":
        for (const address of draft.withDependents(resource.address)) {
          if (isTrue(lifecycleOf(draft.bodyAt(address) ?? {}).create_before_destroy))
            draft.setCreateFirst(address, false);
        }
        return;
      case "depend":
        return remedy.on.stack === resource.stack
          ? draft.addDependency(resource.address, remedy.on.address)
          : undefined;
      case "drop":
        return blockOf(resource.address) === resource.address ? draft.drop(resource.address) : undefined;
    }
  }

  private move(addressChange: AddressChange): void {
    const { resource } = addressChange.subject;
    const { successor } = addressChange;
    const from = this.draftOf(resource)?.configuration;
    const to = this.draftOf(successor)?.configuration;
    if (!from || !to) return;
    if (canBeMoved(addressChange)) {
      from.moved.push({ from: resource.address, to: successor.address });
      from.removed = from.removed.filter((block) => block.from !== resource.address);
    } else if (from !== to && blockOf(resource.address) === resource.address && !resource.after) {
      if (resource.action !== "forget") from.removed.push({ from: resource.address, lifecycle: { destroy: false } });
      const { instance, name } = addressChange.subject;
      const body = this.draftOf(successor)?.bodyAt(successor.address);
      const id = `${instance.id ?? String(body?.instance_id)}:${name}`;
      if (!successor.imported) to.import.push({ to: successor.address, id, provider: body?.provider });
    }
  }

  /** How a stack spells an instance's id, preferring a reference, so that Terraform keeps the order. */
  private idOf(instance: Instance, member: Resource, written: unknown, value: unknown): unknown {
    const { resource } = instance;
    const address =
      resource?.stack === member.stack && (this.kept.get(resource) ?? (resource.after && resource.address));
    if (address && !address.startsWith("module.")) return `\${${address}.id}`;
    return typeof written === "string" && !REPEATS.test(written) ? written : jsonOf(value);
  }

  private deployedId({ instance, resource }: Managed<Topic | Group>, draft: Draft): unknown {
    const written = draft.earlier?.blocks.get(blockOf(resource.address))?.body.instance_id;
    return this.idOf(instance, resource, written, resource.before?.instance_id);
  }

  private deployedBody({ address, stack, type }: Resource, values: Values): Values {
    const body = bodyOf(values, schemaOf(type));
    if (holdsSecret(body, stack.secrets)) {
      throw new InputError(
        address,
        "a step would have to write out one of its sensitive values; use an older configuration as the baseline",
      );
    }
    return body;
  }

  private keep(subject: Managed<Instance | Topic | Group>, draft: Draft, values: Values): void {
    const { resource } = subject;
    const body = this.deployedBody(resource, values);
    const members = subject.kind === "instance" ? [] : [subject.instance, ...subject.instance.groups.values()];
    const written = draft.earlier?.blocks.get(blockOf(resource.address))?.body;
    // Neither a plan nor a shown state tells a provider's alias, but all that is on one instance shares it.
    const neighbour = members.find((member) => member.stack === resource.stack && draft.bodyAt(member.address));
    body.provider = (written ?? (neighbour && draft.bodyAt(neighbour.address)))?.provider;
    if (subject.kind !== "instance") body.instance_id = this.deployedId(subject, draft);
    const address = draft.keep(resource.address, resource.type, body);
    if (resource.type === INSTANCE) this.kept.set(resource, address);
  }

  private revert(subject: Managed<Instance | Topic>, draft: Draft): void {
    const { resource } = subject;
    const body = this.deployedBody(resource, resource.before ?? {});
    for (const path of resource.replacedBy ?? []) {
      const deployed = valueAt(body, path) ?? jsonOf(valueAt(resource.before, path));
      const json = subject.kind === "topic" && path[0] === "instance_id" ? this.deployedId(subject, draft) : deployed;
      draft.set(resource.address, path, isZero(json) ? undefined : json);
    }
  }

  private standIn(name: string, groups: readonly Managed<Group>[]): void {
    const [first] = groups;
    const draft = first && this.draftOf(first.resource);
    if (!draft) return;
    const { instance_id, provider } = draft.bodyAt(first.address) ?? {};
    const id = this.idOf(first.instance, first.resource, instance_id, first.resource.after?.instance_id);
    const address = draft.add(TOPIC, name, {
      provider,
      instance_id: id,
      topic_name: name,
      message_type: "NORMAL",
      remark: TEMPORARY_TOPIC_REMARK,
    });
    for (const group of groups) draft.set(group.address, TARGET_PATH, `\${${address}.topic_name}`);
  }

  /** A block that is kept may read an output that its own stack no longer needed. */
  private keepOutputsInUse(): void {
    const drafts = this.drafts.filter((draft) => draft !== undefined);
    if (drafts.length < 2) return;
    const texts = drafts.map(({ configuration }) => JSON.stringify([...configuration.blocks.values()]));
    const used = new Set(texts.flatMap((text) => text.match(/(?<=\.outputs\.)[\w-]+/g) ?? []));
    for (const { configuration, earlier } of drafts) {
      for (const [name, body] of earlier?.output ?? []) {
        const isBacked = referencesIn(body).every(
          (reference) => configuration.blocks.has(blockOf(reference)) || reference.startsWith("var."),
        );
        if (used.has(name) && isBacked && !configuration.output.has(name)) configuration.output.set(name, body);
      }
    }
  }
}
