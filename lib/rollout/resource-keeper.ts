import { blockOf, keyOf, localAddress, moduleOf } from "../model/address";
import type { Resource } from "../model/resource";
import { ALARM, INSTANCE } from "../model/resource-types";
import type { Instance } from "../model/topology";
import { isUnknown } from "../model/unknown";
import { isZero, valueAt, type Values } from "../model/values";
import { cached } from "../support/collections";
import { assertNoSecret, deployedBody, holdsSecret, jsonOf } from "./deployed-body";
import type { Editors } from "./editors";
import { freeAddress, type StackEditor } from "./editors/stack-editor";

/** Begins the name of a block that takes over one key of another block. No name of a user's should begin like this. */
export const KEPT_PREFIX = "rocketmq_iac_kept_";

const USES_A_KEY = /\b(each|count)\./;

/** Whether the expression means the same in another block of its module. */
function canBeCopied(written: unknown): written is string {
  return typeof written === "string" && !USES_A_KEY.test(written);
}

/** Edits the wanted configuration so that some resources stay as they are deployed. */
export class ResourceKeeper {
  private readonly addresses = new Map<Resource, string>();
  /** The blocks that were found to copy expressions from, by what was looked for. */
  private readonly neighbours = new Map<string, string>();

  constructor(private readonly editors: Editors) {}

  /** Where the resource is in the step. Undefined if it is not kept. */
  addressOf(resource: Resource): string | undefined {
    return this.addresses.get(resource);
  }

  /** The instance is the one that the resource is on, if any. */
  keep(resource: Resource, instance: Instance | undefined): void {
    const editor = this.editors.get(resource.stack.name);
    if (!editor?.canEdit(moduleOf(resource.address)) || this.addresses.has(resource)) return;
    const body = deployedBody(resource);
    if (resource.type === ALARM) body.webhook = this.webhookOf(editor, resource, body.webhook);
    else if (instance) body.instance_id = this.instanceId(editor, instance, resource, resource.before?.instance_id);
    if (resource.after) return this.undoReplacement(editor, resource, body);
    // Neither a plan nor a shown state has a provider's alias, but all resources on one instance share it.
    this.addBlock(editor, resource, { provider: this.argumentOf(editor, resource, instance, "provider"), ...body });
  }

  /** The instance's id for a block beside the member. A reference is best, since it gives Terraform the order. */
  instanceId(editor: StackEditor, instance: Instance, member: Resource, value: unknown): unknown {
    const { resource } = instance;
    if (resource?.stack === member.stack) {
      const address = this.addresses.get(resource) ?? (resource.after && resource.address);
      if (address && moduleOf(address) === moduleOf(member.address)) return `\${${localAddress(address)}.id}`;
    }
    const needsExpression = isUnknown(value) || holdsSecret(value, member.stack.secrets);
    const written = this.argumentOf(editor, member, needsExpression ? instance : undefined, "instance_id");
    return canBeCopied(written) ? written : jsonOf(value);
  }

  /** A webhook often holds a token. It is then copied as an expression, from an alarm that has the same one and stays. */
  private webhookOf(editor: StackEditor, alarm: Resource, deployed: unknown): unknown {
    const { stack, before } = alarm;
    if (!holdsSecret(deployed, stack.secrets)) return deployed;
    const neighbour = this.findNeighbour(editor, alarm, `webhook ${String(deployed)}`, () =>
      stack.resources.filter((other) => other.type === ALARM && other.before?.webhook === before?.webhook),
    );
    if (!neighbour) return deployed;
    const written = editor.argumentOf(neighbour, "webhook");
    return written === undefined || canBeCopied(written) ? written : deployed;
  }

  /** An argument as the resource's block has it. If that block is gone, it comes from another block on the instance. */
  private argumentOf(editor: StackEditor, resource: Resource, instance: Instance | undefined, name: string): unknown {
    const written = editor.argumentOf(resource.address, name);
    if (written !== undefined || !instance || editor.hasBlock(resource.address)) return written;
    const neighbour = this.findNeighbour(editor, resource, `instance ${instance.identity}`, () =>
      [...instance.groups.values(), ...instance.topics.values(), instance].filter(
        ({ stack }) => stack === resource.stack,
      ),
    );
    return neighbour ? editor.argumentOf(neighbour, name) : undefined;
  }

  /** The address of the first candidate that has a block in the resource's module. Empty when none has. */
  private findNeighbour(
    editor: StackEditor,
    resource: Resource,
    purpose: string,
    candidates: () => readonly { readonly address: string }[],
  ): string {
    const module = moduleOf(resource.address);
    return cached(this.neighbours, JSON.stringify([resource.stack.name, module, purpose]), () => {
      const found = candidates().find(({ address }) => moduleOf(address) === module && editor.hasBlock(address));
      return found?.address ?? "";
    });
  }

  /** Gives each argument that would replace the resource its deployed value. */
  private undoReplacement(editor: StackEditor, resource: Resource, body: Values): void {
    for (const path of resource.replacedBy ?? []) {
      const value = valueAt(body, path) ?? jsonOf(valueAt(resource.before, path));
      assertNoSecret(resource, { value });
      editor.setArgument(resource.address, path, isZero(value) ? undefined : value);
    }
    if (resource.type !== INSTANCE) this.addresses.set(resource, resource.address);
  }

  /** Adds the block that the wanted configuration lacks. One key of a block moves to a block of its own. */
  private addBlock(editor: StackEditor, resource: Resource, body: Values): void {
    const { address, type } = resource;
    const canKeepAddress = blockOf(address) === address && !editor.hasBlock(address);
    const block = canKeepAddress
      ? address
      : freeAddress(editor, resource, type, KEPT_PREFIX + localAddress(address).slice(type.length + 1));
    // A move between two addresses with no key is of a whole block, which Terraform refuses while that is declared.
    const needsKey = !canKeepAddress && keyOf(address) === "";
    const newAddress = needsKey ? `${block}[0]` : block;
    assertNoSecret(resource, body);
    editor.addResource(block, needsKey ? { count: 1, ...body } : body);
    if (newAddress !== address) editor.addBlock("moved", { from: address, to: newAddress });
    editor.keepManaging(address);
    this.addresses.set(resource, newAddress);
  }
}
