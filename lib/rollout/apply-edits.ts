import { canBeMoved, type AddressChange, type Managed } from "../analysis/address-changes";
import { TEMPORARY_TOPIC_REMARK } from "../analysis/losses";
import type { Pair } from "../inputs/pairing";
import { blockOf, localAddress, moduleOf } from "../model/address";
import type { Resource } from "../model/resource";
import { GROUP, TOPIC } from "../model/resource-types";
import type { Group, Topic } from "../model/topology";
import { DEFAULTS } from "../model/traits";
import { isMasked, known } from "../model/unknown";
import { RETRY_POLICY_FOR } from "../service/consumer-retry";
import { TARGET_PATH } from "../service/provider";
import { assertNoSecret } from "./deployed-body";
import type { Edit, TemporaryTopicEdit } from "./edit";
import { editStacks, type Editors } from "./editors";
import { freeAddress, type StackEditor } from "./editors/stack-editor";
import { ResourceKeeper } from "./resource-keeper";

/** Makes the edits of one step in the editors of the stacks. */
class EditApplier {
  private readonly keeper: ResourceKeeper;

  constructor(private readonly editors: Editors) {
    this.keeper = new ResourceKeeper(editors);
  }

  apply(edit: Edit): void {
    switch (edit.kind) {
      case "move":
        return this.move(edit.addressChange);
      case "temporary-topic":
        return this.addTemporaryTopic(edit);
      case "keep":
        return this.keeper.keep(
          edit.subject.resource,
          edit.subject.kind === "topic" ? edit.subject.instance : undefined,
        );
      case "keep-related":
        return this.keeper.keep(edit.resource, edit.topic.instance);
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

  private keepReader(reader: Managed<Group>, topic: Topic): void {
    const { resource, instance, name, topics, discardReason } = reader;
    this.keeper.keep(resource, instance);
    if (!topics || isMasked(topic.name)) return;
    this.editorOf(resource)?.addSubscription(instance, {
      group: name,
      topic: topic.name,
      discard: known(discardReason),
    });
  }

  private detach({ resource, instance }: Managed<Group>): void {
    this.keeper.keep(resource, instance);
    const address = this.keeper.addressOf(resource);
    if (address) this.editorOf(resource)?.setArgument(address, TARGET_PATH, undefined);
  }

  private addTemporaryTopic({ subject, name, readerName, groups }: TemporaryTopicEdit): void {
    const [{ resource, instance }] = groups as [Managed<Group>];
    const editor = this.editorOf(resource);
    if (!editor?.canEdit(moduleOf(resource.address))) return;
    const shared = {
      provider: editor.argumentOf(resource.address, "provider"),
      instance_id: this.keeper.instanceId(editor, instance, resource, resource.after?.instance_id),
    };
    assertNoSecret(resource, shared);
    // An interrupted step may have created the topic or its reader already.
    const topic = subject.instance.topics.get(name)?.resource?.address ?? freeAddress(editor, resource, TOPIC, name);
    const reader =
      subject.instance.groups.get(readerName)?.resource?.address ?? freeAddress(editor, resource, GROUP, readerName);
    // OpenTofu may not record a flag that the topic only inherits from a group, and a later plan then has a cycle.
    const createsFirst = groups.some((group) => group.resource.createBeforeDestroy);
    editor.addResource(topic, {
      ...shared,
      topic_name: name,
      message_type: "NORMAL",
      remark: TEMPORARY_TOPIC_REMARK,
      lifecycle: createsFirst ? { create_before_destroy: true } : undefined,
    });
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

/** The stacks with the edits made. An edit is left out if its stack cannot be edited. */
export function applyEdits(pairs: readonly Pair[], edits: readonly Edit[]): Pair[] {
  return editStacks(pairs, (editors) => {
    const applier = new EditApplier(editors);
    for (const edit of edits) applier.apply(edit);
  });
}
