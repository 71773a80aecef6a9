import { possibleNamesOf } from "../../analysis/resource-names";
import { placeholderAddress } from "../../model/address";
import type { Config } from "../../model/config";
import type { Stack } from "../../model/resource";
import { addressesNamedBy } from "../../model/resource-name";
import type { Subject } from "../../model/topology";
import { recordsOf, stringOf, type Values } from "../../model/values";
import { append, unique } from "../../support/collections";
import { metadataOf, type Metadata } from "../../topology/metadata";

type List = "waivers" | "approvals";

/** A waiver or an approval, wherever it was written. */
export interface Entry {
  /** The entry itself, as something for a finding to point at. */
  readonly subject: Subject;
  /** Its keys, as they were written. They may come from a state, so any may have the wrong type. */
  readonly fields: Values;
  readonly resource: string;
  readonly reason: string;
  /** The names and addresses that `resource` can stand for. */
  readonly names: readonly string[];
  /** The stack that holds it, or the name of the stack that the configuration gives it. */
  readonly stack: Stack | string | undefined;
  /** Whether it can be about the subject, if the names fit. */
  readonly isInScope: (subject: Subject) => boolean;
}

/** The addresses that the entry's stack gives, or gave, to what has this name. */
function addressesOf(resource: string, { input, module }: Metadata): string[] {
  const instanceKeys = recordsOf(input.instances).flatMap(({ key }) =>
    typeof key === "string" ? [key.split("/")] : [],
  );
  return addressesNamedBy(resource, instanceKeys).map((address) => module + address);
}

function entryOfStack(list: List, fields: Values, index: number, metadata: Metadata): Entry {
  const { stack, module } = metadata;
  const resource = stringOf(fields.resource) ?? "";
  const reason = stringOf(fields.reason) ?? "known only after apply";
  return {
    subject: { kind: "waiver", name: resource, address: placeholderAddress.listEntry(list, index), stack },
    fields,
    resource,
    reason: stack.secrets.has(reason) ? "(sensitive value)" : reason,
    names: unique([resource, ...addressesOf(resource, metadata)]),
    stack,
    isInScope: (subject) => subject.stack === stack && (!subject.resource || subject.address.startsWith(module)),
  };
}

function entryOfConfig(list: List, fields: Values, index: number): Entry {
  const resource = stringOf(fields.resource) ?? "";
  const stack = stringOf(fields.stack);
  const address = placeholderAddress.listEntry(list, index);
  return {
    subject: { kind: "waiver", name: resource, address, stack: undefined, configPath: [list, String(index)] },
    fields,
    resource,
    reason: stringOf(fields.reason) ?? "",
    names: [resource],
    stack,
    isInScope: (subject) => stack === undefined || subject.stack?.name === stack,
  };
}

/** A waiver in a comment is about every instance of its block, and a finding about it points at that block. */
function entriesOfComments(stack: Stack): Entry[] {
  return (stack.comments?.waivers ?? []).map(({ fields, addresses }) => {
    const [block = ""] = addresses;
    return {
      subject: { kind: "waiver", name: block, address: block, stack },
      fields,
      resource: block,
      reason: stringOf(fields.reason) ?? "",
      names: unique(addresses),
      stack,
      isInScope: (subject) => subject.stack === stack,
    };
  });
}

/** The waivers, or the approvals, of the stacks and of the configuration. */
export class Entries {
  readonly all: readonly Entry[];
  private readonly byName = new Map<string, Entry[]>();

  constructor(list: List, stacks: readonly Stack[], config: Config) {
    const ofStacks = stacks
      .flatMap((stack) => metadataOf(stack, "after"))
      .flatMap((metadata) =>
        recordsOf(metadata.input[list]).map((fields, index) => entryOfStack(list, fields, index, metadata)),
      );
    const ofComments = list === "waivers" ? stacks.flatMap(entriesOfComments) : [];
    this.all = [
      ...ofStacks,
      ...ofComments,
      ...recordsOf(config[list]).map((fields, index) => entryOfConfig(list, fields, index)),
    ];
    for (const entry of this.all) {
      for (const name of entry.names) append(this.byName, name, entry);
    }
  }

  /** The entries that name the subject. */
  about(subject: Subject): Entry[] {
    if (this.all.length === 0) return [];
    const named = possibleNamesOf(subject).flatMap((name) => this.byName.get(name) ?? []);
    return unique(named).filter((entry) => entry.isInScope(subject));
  }
}
