import type { Kind } from "../scenario/layout";
import type { Json } from "../scenario/module-writer";
import { flatten, holderOf, NESTING, TARGET } from "./arguments";
import { kindOfType, mirrorName, mirrorReferences } from "./names";

/** Stands for an omitted target. An untyped null would differ from a computed one, and plan a needless update. */
export const OMITTED = "${tostring(null)}";

/** The same module, with `terraform_data` in place of every RocketMQ resource. */
export function mirrorModule(module: Json): Json {
  const { resource = {}, ...rest } = JSON.parse(mirrorReferences(JSON.stringify(module)));
  const mirrored = Object.entries<Json>(resource).flatMap(([type, blocks]) => {
    const kind = kindOfType(type);
    return Object.entries(blocks).map(([name, body]) =>
      kind ? [mirrorName(kind, name), mirrorBody(kind, body)] : [name, body],
    );
  });
  return { ...rest, resource: { terraform_data: Object.fromEntries(mirrored) } };
}

function mirrorBody(kind: Kind, { for_each, count, depends_on, lifecycle, ...body }: Json): Json {
  const flat = flatten(body);
  if (kind === "group") flat[TARGET] ??= OMITTED;
  const mirrored: Json = { for_each, count, depends_on, lifecycle, triggers_replace: {}, input: {} };
  for (const [key, value] of Object.entries(flat)) mirrored[holderOf(kind, key)][key] = value;
  if (!lifecycle?.ignore_changes) return mirrored;

  const ignored: string[] = lifecycle.ignore_changes.map((path: string) => path.replaceAll("[0].", NESTING));
  const ignore_changes = Object.keys(flat)
    .filter((key) => ignored.some((path) => key === path || key.startsWith(path + NESTING)))
    .map((key) => `${holderOf(kind, key)}.${key}`);
  return { ...mirrored, lifecycle: { ...lifecycle, ignore_changes } };
}
