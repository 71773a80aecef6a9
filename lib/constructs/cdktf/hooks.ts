/** CDKTF did not behave like the releases that this library was tested with. */
export class HookError extends Error {
  override readonly name = "RocketMqError";

  constructor(what: string) {
    super(
      `rocketmq-iac cannot protect or check this app, because ${what}. ` +
        "Use a release of CDKTF or CDK Terrain in its peer range, and do not replace that method.",
    );
  }
}

type Method = () => unknown;

/** Replaces a method of one object. The replacement is given the method that was there. */
export function wrapMethod<Name extends string, Owner extends Record<Name, Method>>(
  owner: Owner,
  name: Name,
  replacement: (original: () => ReturnType<Owner[Name]>) => ReturnType<Owner[Name]>,
): void {
  const original: unknown = owner[name];
  if (typeof original !== "function") throw new HookError(`the framework has no method ${name}`);
  const callOriginal = original.bind(owner) as () => ReturnType<Owner[Name]>;
  Object.assign(owner, { [name]: () => replacement(callOriginal) });
}

/** Runs something while a property of each object has another value. */
export function withProperty<Owner extends object, Result>(
  owners: readonly Owner[],
  name: string,
  valueOf: (owner: Owner) => unknown,
  run: () => Result,
): Result {
  const saved = owners.map((owner) => ({ owner, descriptor: Object.getOwnPropertyDescriptor(owner, name) }));
  try {
    for (const owner of owners) Object.assign(owner, { [name]: valueOf(owner) });
    return run();
  } finally {
    for (const { owner, descriptor } of saved) {
      if (descriptor) Object.defineProperty(owner, name, descriptor);
      else Reflect.deleteProperty(owner, name);
    }
  }
}
