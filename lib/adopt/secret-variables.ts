import { isRecord, type Values } from "../model/values";

/** The Terraform variables that take the place of secrets, which a manifest must not hold. */
export class SecretVariables {
  readonly names = new Set<string>();

  constructor(private readonly secrets: ReadonlySet<string>) {}

  /** A new variable, with a name as close to this one as Terraform allows. */
  add(wantedName: string): Values {
    let variable = wantedName.replace(/\W/g, "_").replace(/^(?=\d)/, "_");
    while (this.names.has(variable)) variable += "_";
    this.names.add(variable);
    return { variable };
  }

  /** The value, with a variable in place of each secret in it. */
  hide(value: unknown, name: string): unknown {
    if (Array.isArray(value)) return value.map((item, index) => this.hide(item, `${name}_${index + 1}`));
    if (isRecord(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, this.hide(item, `${name}_${key}`)]));
    }
    return typeof value === "string" && value !== "" && this.secrets.has(value) ? this.add(name) : value;
  }
}
