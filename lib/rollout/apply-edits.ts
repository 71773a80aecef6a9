import { canBeMoved, type AddressChange, type Managed } from "../analysis/address-changes";
import { TEMPORARY_TOPIC_REMARK } from "../analysis/losses";
import { blockOf, moduleOf } from "../model/address";
import type { Resource } from "../model/resource";
import { ALARM, GROUP, INSTANCE, TOPIC } from "../model/resource-types";
import type { Group, Instance, Topic } from "../model/topology";
import { DEFAULTS } from "../model/traits";
import { isMasked, isUnknown, known } from "../model/unknown";
import { isZero, valueAt, type Values } from "../model/values";
import { RETRY_POLICY_FOR } from "../service/consumer-retry";
import { TARGET_PATH } from "../service/provider";
import { assertNoSecret, deployedBody, jsonOf } from "./deployed-body";
import type { Edit, TemporaryTopicEdit } from "./edit";
import { localAddress, type StackEditor } from "./stack-editor";

/** Begins the name of a block that takes over one key of another block. */
export const KEPT_PREFIX = "kept_";

const USES_A_KEY = /\b(each|count)\./;

/** An address for a new block in the same module as the neighbour. */
function freeAddress(editor: StackEditor, neighbour: Resource, type: string, name: string): string {
  let address = `${moduleOf(neighbour.address)}${type}.${name.replace(/[^\w-]+/g, "_").replace(/^(?=[\d-])/, "_")}`;
  while (editor.hasBlock(address)) address += "_";
  return address;
}

/** Makes the edits of one step in the editors of the stacks. */
class EditApplier {
  /** The address at which each kept resource now is. */
  private readonly kept = new Map<Resource, string>();

  constructor(private readonly editors: ReadonlyMap<string, StackEditor>) {}

  apply(edit: Edit): void {
    switch (edit.kind) {
      case "move":
        return this.move(edit.addressChange);
      case "temporary-topic":
        return this.addTemporaryTopic(edit);
      case "keep":
        return this.keep(edit.subject.resource, edit.subject.kind === "topic" ? edit.subject.instance : undefined);
      case "keep-related":
        return this.keep(edit.resource, edit.topic.instance);
      case "keep-reader":
        return this.keepReader(edit.subject, edit.topic);
      case "detach":
        return this.detach(edit.subject);
      case "create-first":
        return this.editorOf(edit.subject.resource)?.createFirst(edit.subject.address);
      case "destroy-first":
        return this.editorOf(edit.subject.resource)?.destroyFirst(edit.subject.resource);
      case "add-dependency":
        if (edit.on.stack !== edit.subject.stack) return;
        return this.editorOf(edit.on)?.addDependency(edit.subject.address, edit.on.address);
    }
  }

  private editorOf({ stack }: Resource): StackEditor | undefined {
    return this.editors.get(stack.name);
  }

  private move(addressChange: AddressChange): void {
    const { subject, successor } = addressChange;
    const { resource } = subject;
    const from = this.editorOf(resource);
    const to = this.editorOf(successor);
    if (!from || !to) return;
    if (canBeMoved(addressChange)) {
      from.addBlock("moved", { from: resource.address, to: successor.address });
      from.keepManaging(resource.address);
    } else if (from !== to && blockOf(resource.address) === resource.address && !resource.after) {
      if (resource.action !== "forget")
        from.addBlock("removed", { from: resource.address, lifecycle: { destroy: false } });
      if (successor.imported) return;
      const id = `${subject.instance.id ?? String(to.argumentOf(successor.address, "instance_id"))}:${subject.name}`;
      to.addBlock("import", { to: successor.address, id, provider: to.argumentOf(successor.address, "provider") });
    }
  }

  /** The instance's id for a block beside the member. A reference is best, since it gives Terraform the order. */
  private instanceId(instance: Instance, member: Resource, value: unknown): unknown {
    const { resource } = instance;
    if (resource?.stack === member.stack) {
      const address = this.kept.get(resource) ?? (resource.after && resource.address);
      if (address && moduleOf(address) === moduleOf(member.address)) return `\${${localAddress(address)}.id}`;
    }
    const written = this.writtenNear(member, isUnknown(value) ? instance : undefined, "instance_id");
    return typeof written === "string" && !USES_A_KEY.test(written) ? written : jsonOf(value);
  }

  /** An argument as the resource's block writes it. If that block is gone, as another on the instance does. */
  private writtenNear(resource: Resource, instance: Instance | undefined, name: string): unknown {
    const editor = this.editorOf(resource) as StackEditor;
    const written = editor.argumentOf(resource.address, name);
    if (written !== undefined || !instance || editor.hasBlock(resource.address)) return written;
    const neighbour = [...instance.groups.values(), ...instance.topics.values(), instance].find(
      ({ stack, address }) =>
        stack === resource.stack && moduleOf(address) === moduleOf(resource.address) && editor.hasBlock(address),
    );
    return neighbour && editor.argumentOf(neighbour.address, name);
  }

  private keep(resource: Resource, instance: Instance | undefined): void {
    const editor = this.editorOf(resource);
    if (!editor?.canEdit(moduleOf(resource.address)) || this.kept.has(resource)) return;
    const body = deployedBody(resource);
    if (instance && resource.type !== ALARM)
      body.instance_id = this.instanceId(instance, resource, resource.before?.instance_id);
    // Neither a plan nor a shown state tells a provider's alias, but all that is on one instance shares it.
    if (!resource.after)
      return this.restore(resource, { provider: this.writtenNear(resource, instance, "provider"), ...body });
    for (const path of resource.replacedBy ?? []) {
      const value = valueAt(body, path) ?? jsonOf(valueAt(resource.before, path));
      assertNoSecret(resource, { value });
      editor.setArgument(resource.address, path, isZero(value) ? undefined : value);
    }
    if (resource.type !== INSTANCE) this.kept.set(resource, resource.address);
  }

  /** Adds the block that the wanted configuration lacks. One key of a block moves to a block of its own. */
  private restore(resource: Resource, body: Values): void {
    const { address, type } = resource;
    const editor = this.editorOf(resource) as StackEditor;
    const hasOwnBlock = blockOf(address) === address && !editor.hasBlock(address);
    const kept = hasOwnBlock
      ? address
      : freeAddress(editor, resource, type, KEPT_PREFIX + localAddress(address).slice(type.length + 1));
    assertNoSecret(resource, body);
    editor.addResource(kept, body);
    if (kept !== address) editor.addBlock("moved", { from: address, to: kept });
    editor.keepManaging(address);
    this.kept.set(resource, kept);
  }

  private keepReader(reader: Managed<Group>, topic: Topic): void {
    const { resource, instance, name, topics, discardReason } = reader;
    this.keep(resource, instance);
    if (!topics || isMasked(topic.name)) return;
    this.editorOf(resource)?.addSubscription(instance, {
      group: name,
      topic: topic.name,
      discard: known(discardReason),
    });
  }

  private detach({ resource, instance }: Managed<Group>): void {
    this.keep(resource, instance);
    const address = this.kept.get(resource);
    if (address) this.editorOf(resource)?.setArgument(address, TARGET_PATH, undefined);
  }

  private addTemporaryTopic({ subject, name, readerName, groups }: TemporaryTopicEdit): void {
    const [{ resource, instance }] = groups as [Managed<Group>];
    const editor = this.editorOf(resource);
    if (!editor?.canEdit(moduleOf(resource.address))) return;
    const shared = {
      provider: editor.argumentOf(resource.address, "provider"),
      instance_id: this.instanceId(instance, resource, resource.after?.instance_id),
    };
    assertNoSecret(resource, shared);
    // An interrupted step may have made either already.
    const topic = subject.instance.topics.get(name)?.resource?.address ?? freeAddress(editor, resource, TOPIC, name);
    const reader =
      subject.instance.groups.get(readerName)?.resource?.address ?? freeAddress(editor, resource, GROUP, readerName);
    editor.addResource(topic, { ...shared, topic_name: name, message_type: "NORMAL", remark: TEMPORARY_TOPIC_REMARK });
    editor.addResource(reader, {
      ...shared,
      consumer_group_id: readerName,
      delivery_order_type: "Concurrently",
      consume_retry_policy: { retry_policy: RETRY_POLICY_FOR.Concurrently, max_retry_times: DEFAULTS.maxRetryTimes },
    });
    editor.addSubscription(instance, { group: readerName, topic: name, discard: "it reads a temporary topic" });
    for (const group of groups) editor.setArgument(group.address, TARGET_PATH, `\${${localAddress(topic)}.topic_name}`);
  }
}

/** The editors are by the names of their stacks. An edit for a stack that has none is left out. */
export function applyEdits(edits: readonly Edit[], editors: ReadonlyMap<string, StackEditor>): void {
  const applier = new EditApplier(editors);
  for (const edit of edits) applier.apply(edit);
}
