import { blockOf, moduleSteps } from "../../model/address";
import { logicalIdOf } from "../../model/logical-id";
import { METADATA_NAME } from "../../model/metadata";
import type { InstanceKey } from "../../model/resource-name";
import { DATA, GROUP, INSTANCE, TOPIC } from "../../model/resource-types";
import type { Approval } from "../../model/traits";
import { own, recordsOf, stringOf, valueAt, type Values } from "../../model/values";
import { nameArgumentOf } from "../../service/provider";
import { bodyOf } from "./json-body";
import { Moves } from "./moves";

/** The block of one instance, topic or group. */
export interface DeclaredResource {
  readonly type: typeof INSTANCE | typeof TOPIC | typeof GROUP;
  readonly logicalId: string;
  readonly address: string;
  readonly body: Values;
  /** Its name as it is written. For an instance, its key. */
  readonly name: string;
  /** The instance that it is on, if this stack manages that instance. */
  readonly instance: DeclaredResource | undefined;
  /** The key of the instance that it is on, wherever that is managed. */
  readonly instanceKey: string | undefined;
  /** Never true for a group, whose loss is left to the rules. */
  readonly isProtected: boolean;
}

export function preventDestroyOf(body: Values): unknown {
  return body.lifecycle === undefined ? undefined : valueAt(body, ["lifecycle", "prevent_destroy"]);
}

function isRepeated(body: Values): boolean {
  return (body.count ?? body.for_each ?? valueAt(body, ["lifecycle", "enabled"]) ?? null) !== null;
}

/** Everything that protection depends on, read from a stack's Terraform JSON. */
export class DeclaredStack {
  /** By address. Blocks with `count` or `for_each` are not among them. */
  readonly resources = new Map<string, DeclaredResource>();
  /** The addresses of the blocks with `count` or `for_each`, which get no protection. */
  readonly repeated = new Map<string, Values>();
  readonly instanceKeys: InstanceKey[] = [];
  readonly approvals: readonly Approval[];
  readonly moves: Moves;
  /** What the metadata says of each instance, by the text with which a topic names it. */
  private readonly factsById = new Map<unknown, Values>();
  private readonly instancesById = new Map<unknown, DeclaredResource>();

  constructor(
    private readonly document: object,
    private readonly unprotected: ReadonlySet<string>,
    moreApprovals: readonly Approval[],
  ) {
    const metadata = bodyOf(own(this.blocksOf(DATA)[METADATA_NAME], "input"));
    this.approvals = [...(recordsOf(metadata.approvals) as unknown as Approval[]), ...moreApprovals];
    this.moves = new Moves(document);
    for (const facts of recordsOf(metadata.instances)) this.addInstanceFacts(facts);
    // A group matters only as something else that an approval could mean.
    const types: DeclaredResource["type"][] = this.approvals.length > 0 ? [INSTANCE, TOPIC, GROUP] : [INSTANCE, TOPIC];
    for (const type of types) {
      const blocks = this.blocksOf(type);
      for (const logicalId of Object.keys(blocks)) this.add(type, logicalId, bodyOf(blocks[logicalId]));
    }
  }

  /** Whether the address is in the configuration, but in a module or a repeated block, where no key can follow it. */
  isInModuleOrRepeated(address: string): boolean {
    const block = blockOf(address);
    const [outermost] = moduleSteps(block);
    if (!outermost) return this.repeated.has(block);
    return own(own(this.document, "module"), outermost.slice("module.".length, -1)) !== undefined;
  }

  private blocksOf(type: string): Values {
    return bodyOf(own(own(this.document, "resource"), type));
  }

  private addInstanceFacts(facts: Values): void {
    const key = stringOf(facts.key) ?? "";
    const address = stringOf(facts.address);
    this.factsById.set(address ? `\${${address}.id}` : facts.id, facts);
    // A manifest's key is one part, even if it holds a slash.
    this.instanceKeys.push(address === `${INSTANCE}.${logicalIdOf([key])}` ? [key] : key.split("/"));
  }

  private add(type: DeclaredResource["type"], logicalId: string, body: Values): void {
    const address = `${type}.${logicalId}`;
    if (isRepeated(body)) {
      this.repeated.set(address, body);
      return;
    }
    const instanceId = type === INSTANCE ? `\${${address}.id}` : body.instance_id;
    const facts = this.factsById.get(instanceId);
    const instance = this.instancesById.get(instanceId);
    const isTurnedOff =
      facts?.deletionProtection === false ||
      instance?.isProtected === false ||
      preventDestroyOf(body) === false ||
      this.unprotected.has(address);
    const name = type === INSTANCE ? (facts?.key ?? logicalId) : body[nameArgumentOf(type) ?? ""];
    const resource: DeclaredResource = {
      type,
      logicalId,
      address,
      body,
      name: stringOf(name) ?? "",
      instance,
      instanceKey: type === INSTANCE ? undefined : (instance?.name ?? stringOf(facts?.key ?? instanceId)),
      isProtected: type !== GROUP && !isTurnedOff,
    };
    this.resources.set(address, resource);
    if (type === INSTANCE) this.instancesById.set(instanceId, resource);
  }
}
