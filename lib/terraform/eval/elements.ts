import type { Value } from "./value";

/** The keys and values that `for` and `dynamic` go through, in Terraform's order. Undefined when they are unknown. */
export declare function elementsOf(collection: Value): (readonly [key: Value, value: Value])[] | undefined;
