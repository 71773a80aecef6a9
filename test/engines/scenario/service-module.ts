import { instanceAddress, resourceAddress, SERVICE } from "./addresses";
import { withoutEmpty, writeResource } from "./bodies";
import { ModuleWriter, template, type Json } from "./module-writer";
import type { LinkedBlock } from "./render";

const FIELDS = { topic: ["name", "type", "remark"], group: ["name", "retries", "target"] };

/** One module called with `for_each`. Each instance may hold a topic and a group, whose target may be a sibling's. */
export function writeService(root: ModuleWriter, blocks: LinkedBlock[]): Json {
  const module = new ModuleWriter();
  const topics = blocks.find(({ block }) => block.kind === "topic")?.block;
  const ownTopic = topics && `one(${resourceAddress(topics)}[*].topic_name)`;
  const call: Json = { source: `./${SERVICE}`, for_each: {}, instance: template(`${instanceAddress("mq")}.id`) };
  const keys = new Set(blocks.flatMap(({ block }) => block.members.map((member) => member.key)));
  module.set(["variable", "instance"], { type: "string" });
  if (ownTopic) module.set(["output", "name"], { value: template(ownTopic) });

  for (const { block, rows } of blocks) {
    for (const field of FIELDS[block.kind]) {
      const variable = `${block.kind}_${field}`;
      module.set(["variable", variable], { type: field === "retries" ? "number" : "string" });
      call[variable] = template(`each.value.${variable}`);
      for (const key of keys) {
        const row = rows[block.members.findIndex((member) => member.key === key)];
        (call.for_each[key] ??= {})[variable] = template(row?.[field] ?? "null");
      }
    }
    const link = block.kind === "group" && topics ? block.link : "literal";
    const field = (name: string) => {
      if (name === "instance") return "var.instance";
      if (name !== "target" || link === "literal" || link === "depends_on") return `var.${block.kind}_${name}`;
      return `var.group_target == var.topic_name ? ${ownTopic} : var.group_target`;
    };
    writeResource(module, block, field, {
      count: template(`var.${block.kind}_name == null ? 0 : 1`),
      depends_on: topics && link === "depends_on" ? [resourceAddress(topics)] : [],
    });
  }
  root.set(["module", SERVICE], withoutEmpty({ ...call, depends_on: blocks.flatMap((each) => each.dependsOn) }));
  return module.json;
}
