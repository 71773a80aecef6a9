import type { Marks, Value } from "./value";

/** The value with these marks added to its own. */
export declare function marked<T extends Value>(value: T, marks: Marks): T;
/** Whether it, or anything in it, is sensitive, and the defaults that any of it rests on. */
export declare function deepMarksOf(value: Value): Marks | undefined;
