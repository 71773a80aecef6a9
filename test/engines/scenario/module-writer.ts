export type Json = Record<string, any>;

/** Terraform JSON for an expression in the native syntax. */
export function template(expression: string): unknown {
  return /^("[^"]*"|\d+|null|true|false)$/.test(expression) ? JSON.parse(expression) : `\${${expression}}`;
}

export function quote(value: string | number | undefined): string {
  return JSON.stringify(value ?? null);
}

/** Collects the Terraform JSON of one module. */
export class ModuleWriter {
  readonly json: Json = { terraform: { required_providers: { alicloud: { source: "aliyun/alicloud" } } } };

  set(path: string[], value: unknown) {
    const parent = path.slice(0, -1).reduce((node, key) => (node[key] ??= {}), this.json);
    parent[path.at(-1) as string] = value;
  }

  resource(address: string, body: Json) {
    this.set(["resource", ...address.split(".")], body);
  }

  local(name: string, value: unknown): string {
    this.set(["locals", name], value);
    return `local.${name}`;
  }
}
