import type { AddressChange, Managed } from "../analysis/address-changes";
import type { Resource } from "../model/resource";
import type { Group, Instance, Topic } from "../model/topology";

/** An instance or topic stays as it is deployed, while these groups stop naming it. */
export interface KeepEdit {
  readonly kind: "keep";
  readonly subject: Managed<Instance | Topic>;
  readonly groups: readonly Managed<Group>[];
}

/** The groups of one module send their dead letters to a temporary topic while the subject is replaced. */
export interface TemporaryTopicEdit {
  readonly kind: "temporary-topic";
  readonly subject: Topic;
  readonly name: string;
  readonly readerName: string;
  readonly groups: readonly Managed<Group>[];
}

/** One way in which a step differs from the wanted configuration. */
export type Edit =
  | KeepEdit
  | TemporaryTopicEdit
  | { readonly kind: "keep-reader"; readonly subject: Managed<Group>; readonly topic: Topic }
  /** An alarm or an ACL of a topic that is kept, or of its reader. */
  | { readonly kind: "keep-related"; readonly resource: Resource; readonly topic: Topic }
  | { readonly kind: "move"; readonly addressChange: AddressChange }
  | { readonly kind: "detach"; readonly subject: Managed<Group> }
  | { readonly kind: "create-first" | "destroy-first"; readonly subject: Managed<Topic | Group> }
  | { readonly kind: "add-dependency"; readonly subject: Managed<Group>; readonly on: Resource };

export function editsOfKind<Kind extends Edit["kind"]>(edits: readonly Edit[], kind: Kind): (Edit & { kind: Kind })[] {
  return edits.filter((edit): edit is Edit & { kind: Kind } => edit.kind === kind);
}
