import type { BoolValue, Mapping, NullValue, NumberValue, Sequence, StringValue, Type, Value } from "./value";

export declare function stringValue(value: string): StringValue;
export declare function boolValue(value: boolean): BoolValue;
export declare function nullValue(type?: Type): NullValue;
/** A count or an index, such as `count.index`. */
export declare function countValue(value: number): NumberValue;
export declare function tupleValue(items: readonly Value[]): Sequence;
export declare function objectValue(entries: Iterable<readonly [string, Value]>): Mapping;
