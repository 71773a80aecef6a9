import type { LiveInstance } from "./live";
import type { Locator } from "./position";
import type { Comments } from "./comments";
import type { PossibleLoss } from "./possible-loss";
import type { ResourceType } from "./resource-types";
import type { ArgumentPath, Values } from "./values";

export type Action = "create" | "keep" | "update" | "replace" | "delete" | "forget";

/** What tells us what is deployed. "none" counts as a first deploy. */
export type Evidence = "plan" | "state" | "configuration" | "none";

/** One Terraform resource instance of a type that is checked, as a custom rule sees it. */
export interface Resource {
  readonly stack: Stack;
  readonly type: ResourceType;
  /** Its address after `moved` blocks. */
  readonly address: string;
  readonly action: Action;
  readonly imported?: boolean;
  /** Terraform replaces it, since an earlier apply failed while creating it. */
  readonly tainted?: boolean;
}

/** @internal What the change does to a resource instance of any type. */
export interface PlannedChange {
  /** Only for a type that is checked. */
  readonly type?: ResourceType;
  readonly address: string;
  readonly action: Action;
  /** The old half of an unfinished create-first replacement. */
  readonly deposed?: boolean;
  /** `create_before_destroy` is in force. Undefined when the input cannot show it. */
  readonly createBeforeDestroy?: boolean;
}

/** @internal What only the library sees of a resource. Its values can hold secrets. */
export interface Resource extends PlannedChange {
  readonly before: Values | undefined;
  readonly after: Values | undefined;
  /** In a plan, a group's or a topic's values in the state, when the refresh found that they had changed. */
  readonly beforeRefresh?: Values | undefined;
  /** Its values come from a state alone, so none of them is a configured one. */
  readonly isFromStateOnly?: boolean;
  /** Arguments in its configuration that the provider does not have. */
  readonly unsupportedArguments?: readonly ArgumentPath[];
  /** Its `lifecycle` has `prevent_destroy`. Undefined when the input does not show its block. */
  readonly preventDestroy?: boolean;
  /** The arguments whose change replaces it. None for a forced or tainted replacement. */
  readonly replacedBy?: readonly ArgumentPath[];
  /** Unknown arguments that would replace it if they turned out to differ. They are assumed not to. */
  readonly mayBeReplacedBy?: readonly ArgumentPath[];
}

export interface ResourceReference {
  readonly resource: Resource;
  readonly attribute: string | undefined;
}

/**
 * What a resource depends on. A node that is a resource is named by its address with no module keys, and with its
 * own key only if the reference has a constant one. Other nodes, such as locals and variables, may have any name.
 */
export interface Dependencies {
  readonly nodes: readonly string[];
  /** What those nodes depend on in turn. A state needs none, since it lists indirect dependencies too. */
  readonly graph?: { edgesOf(node: string): readonly string[] };
}

/** @internal What a stack's configuration and state say about how its resources relate. */
export interface ReferenceGraph {
  /** Whether the new configuration makes `from` wait for `to`. Undefined when the input hides it. */
  dependsOn(from: Resource, to: Resource): boolean | undefined;
  /** What the block at this address depends on in the new configuration, as far as the input shows it. */
  configured(address: string): Dependencies;
  /** What the state records for the current object at this address, which is its address after `moved` blocks. */
  recorded(address: string): Dependencies;
  /** The resources of other types that are sure to be created, updated, replaced or deleted. */
  otherChanges(): readonly PlannedChange[];
  /** The resources that an argument's value can come from. */
  resourcesAt(resource: Resource, path: ArgumentPath): ResourceReference[];
  /** Whether the user wrote the argument, rather than the provider reading it back. Undefined when hidden. */
  isWritten(resource: Resource, path: ArgumentPath): boolean | undefined;
}

/** A part of the configuration that could not be read. */
export interface BlindSpot {
  readonly address: string;
  readonly reason: string;
  /** It is the same as before the change, so it is not listed. */
  readonly isUnchanged?: boolean;
}

/** One Terraform root module with its state, as a custom rule sees it. */
export interface Stack {
  readonly name: string;
  /** What it was read from. A manifest counts as a configuration. */
  readonly kind: "configuration" | "plan" | "state";
  /** The input's file or folder, as findings name it. */
  readonly file: string;
  readonly evidence: Evidence;
  /** `terraform destroy`, or the removal of the whole stack. */
  readonly isDestroyed: boolean;
  readonly resources: readonly Resource[];
}

/** @internal What only the library sees of a stack. */
export interface Stack {
  /** Unique among the stacks that are checked together. */
  readonly id: string;
  readonly locate: Locator | undefined;
  readonly references: ReferenceGraph;
  /** The strings that Terraform marks sensitive. */
  readonly secrets: ReadonlySet<string>;
  /** Parts of the configuration that could not be read. */
  readonly blindSpots: readonly BlindSpot[];
  /** What the `# rocketmq-iac:` comments in its source say. */
  readonly comments?: Comments | undefined;
  /** The root variables whose default values a resource's argument comes from. */
  readonly defaultsAt?: (address: string, at?: string) => readonly string[];
  /** For a configuration: the region of each provider block. It is undefined where none is stated. */
  readonly regions?: () => readonly unknown[];
  /** Changes to something unknown that may destroy an instance or topic. Only a configuration has any. */
  readonly possibleLosses?: readonly PossibleLoss[];
  /** Set when the stack was read from the service. Its resources are then those that no other stack has. */
  readonly live?: LiveInstance | undefined;
}

export function isDestroyed(resource: Pick<Resource, "action"> | undefined): boolean {
  return resource?.action === "delete" || resource?.action === "replace";
}

/** Whether the apply asks the service for a new object. */
export function isCreated(resource: Pick<Resource, "action"> | undefined): boolean {
  return resource?.action === "create" || resource?.action === "replace";
}

/** Readers keep one of these in place of an account's password, or nothing when it comes from a safe place. */
export const PASSWORD = { literal: "a literal", exposedVariable: "a variable that is not sensitive" } as const;
