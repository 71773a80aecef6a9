import type { Finding, Locator } from "../model/finding";
import type { Values } from "../model/values";
import type { Configuration } from "../terraform/config/configuration";
import type { ModuleTree } from "../terraform/config/module-tree";
import type { Deployment } from "../terraform/state/state";

interface Origin {
  /** The stack's name. */
  readonly name: string;
  /** Whether the input itself states that name. If not, the name was made from its path. */
  readonly isNamed: boolean;
  readonly file: string;
  readonly locate?: Locator | undefined;
}

export interface ConfigurationInput extends Origin {
  readonly kind: "configuration";
  readonly configuration: Configuration;
  /** The names of the stacks that CDKTF deploys first. */
  readonly dependencies?: readonly string[];
  /** As a baseline: it is the step of a rollout that is applied just before. */
  readonly isRolloutStep?: boolean;
  /** For a manifest: the addresses that it declares, and what breaks its schema. */
  readonly manifest?: { readonly addresses: readonly string[]; readonly mistakes: readonly Finding[] };
}

export interface StateInput extends Origin {
  readonly kind: "state";
  readonly deployment: Deployment;
}

export interface PlanInput extends Origin {
  readonly kind: "plan";
  readonly plan: Values;
  /** The source beside it, which is read on first use. */
  readonly source: () => ModuleTree | undefined;
}

/** One stack, as one of the formats describes it. */
export type Input = ConfigurationInput | StateInput | PlanInput;

/** Whether the stack was read from an app's whole output, and not on its own. */
export function isStackOfApp(input: Input): boolean {
  return input.kind === "configuration" && input.dependencies !== undefined;
}
