import type { Resource } from "./resource";

/** One call that an apply makes. A replacement has both: `write` creates or updates, and `destroy` deletes. */
export interface ApplyStep {
  readonly operation: "write" | "destroy";
  readonly resource: Resource;
}

/** Whether one step is guaranteed to come before another, and if not, why. */
export type Order =
  | { readonly answer: "yes" }
  | {
      readonly answer: "no";
      /**
       * - `other-stack`: separate applies run the two steps.
       * - `no-dependency`: Terraform may run them at the same time.
       * - `opposite-order`: Terraform runs them the other way round.
       * - `cycle`: each has to wait for the other, so Terraform refuses the plan.
       */
      readonly reason: "other-stack" | "no-dependency" | "opposite-order" | "cycle";
    }
  | {
      readonly answer: "unknown";
      /**
       * - `lifecycle-not-shown`: it depends on `create_before_destroy` of a deleted resource, which a plan omits.
       * - `reference-not-shown`: the dependency may be in a part of the configuration that the input omits.
       */
      readonly reason: "lifecycle-not-shown" | "reference-not-shown";
    };

/** The order in which Terraform and OpenTofu apply a change. It knows nothing of RocketMQ. */
export interface ApplyGraph {
  /** Is `first` guaranteed to finish before `second` starts? */
  order(first: ApplyStep, second: ApplyStep): Order;
}
