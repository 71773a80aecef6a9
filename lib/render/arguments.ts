import type { Argument, Block, ProviderType, Schema, SCHEMAS } from "../service/provider";

/** A string is also how Terraform JSON writes an expression of any type. */
interface ValueByType {
  string: string;
  integer: number | string;
  number: number | string;
  bool: boolean | string;
  strings: readonly string[];
  map: Readonly<Record<string, string>>;
}

type ValueOf<A> = A extends Block
  ? A extends { repeats: true }
    ? readonly BodyOf<A["of"]>[]
    : BodyOf<A["of"]>
  : A extends Argument
    ? ValueByType[A["type"]]
    : never;

type RequiredNames<S> = { [Name in keyof S]: S[Name] extends { required: true } ? Name : never }[keyof S];

type BodyOf<S extends Schema> = { readonly [Name in RequiredNames<S>]: ValueOf<S[Name]> } & {
  readonly [Name in Exclude<keyof S, RequiredNames<S>>]?: ValueOf<S[Name]> | undefined;
} & { readonly dynamic?: object | undefined };

/** The body of a resource block in Terraform JSON, typed from the provider's arguments. */
export type Arguments<Type extends ProviderType> = BodyOf<(typeof SCHEMAS)[Type]> & {
  readonly provider?: string | undefined;
};
