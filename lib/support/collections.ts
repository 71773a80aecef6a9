/** The map's value for the key, made and stored on first use. */
export function cached<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

export function groupBy<K, V>(values: Iterable<V>, keyOf: (value: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** When several values have the same key, the last one is kept. */
export function indexBy<K, V>(values: readonly V[], keyOf: (value: V) => K): Map<K, V> {
  const index = new Map<K, V>();
  values.forEach((value) => index.set(keyOf(value), value));
  return index;
}

/** Gives 1 for the first use of a key, 2 for the second, and so on. */
export function occurrenceCounter(): (key: string) => number {
  const counts = new Map<string, number>();
  return (key) => {
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count;
  };
}

export function unique<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

/** The value, if there is exactly one. */
export function only<T>(values: readonly T[]): T | undefined {
  return values.length === 1 ? values[0] : undefined;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function lazy<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** Orders by code unit, so that output is the same in every locale. */
export function compare(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export function namesOf(members: readonly { readonly name: string }[] | undefined): string[] | undefined {
  return members?.map(({ name }) => name);
}

export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return compare(a.name, b.name);
}

/** `{ ...base, ...more }`, for what runs once per resource: Node 20 gives each such literal a shape of its own. */
export function extended<Base extends object, More extends object>(
  base: Base,
  more: More,
): Omit<Base, keyof More> & More {
  return Object.assign({}, base, more);
}
