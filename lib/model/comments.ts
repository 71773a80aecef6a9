import type { Values } from "./values";

/** What a comment says about one instance, topic or group, with the keys of `.rocketmq-iac.yaml`. */
export interface CommentedFacts {
  readonly address: string;
  readonly facts: Values;
}

export interface CommentedWaiver {
  /** Its `rule`, `reason` and `expires`. */
  readonly fields: Values;
  /** The block that the comment stands by, and then every resource that it covers. */
  readonly addresses: readonly string[];
}

/** What the `# rocketmq-iac:` comments in a stack's source say. */
export interface Comments {
  readonly facts: readonly CommentedFacts[];
  readonly waivers: readonly CommentedWaiver[];
}
