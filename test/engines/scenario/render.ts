import { addressInModule, instanceAddress, moduleOf, rootAddress, SERVICE } from "./addresses";
import { instanceBody, withoutEmpty, writeResource } from "./bodies";
import { blocksOf, membersOf, targetOf, type Block, type Layout } from "./layout";
import { writeLinks } from "./links";
import { ModuleWriter, quote, template, type Json } from "./module-writer";
import { repetition, type Row } from "./repetition";
import { writeService } from "./service-module";

/** Terraform JSON by folder. The root module is at ".". */
export type Modules = Record<string, Json>;

/** A block with everything that it takes from the root module. */
export interface LinkedBlock {
  block: Block;
  rows: Row[];
  dependsOn: string[];
}

export function render(layout: Layout): Modules {
  const root = new ModuleWriter();
  root.set(["provider", "alicloud"], { region: "cn-hangzhou" });
  const modules: Modules = { ".": root.json };
  for (const instance of layout.instances) root.resource(instanceAddress(instance.label), instanceBody(instance));
  const linked = blocksOf(layout).map((block) => linkBlock(root, layout, block));
  for (const each of linked) {
    const module = moduleOf(each.block);
    if (!module) writeInRoot(root, layout, each);
    else if (module !== SERVICE) modules[module] = writeInOwnModule(root, each);
  }
  const services = linked.filter(({ block }) => block.repeat === "service");
  if (services.length > 0) modules[SERVICE] = writeService(root, services);
  Object.assign(root.json, withoutEmpty({ moved: layout.moved, removed: layout.removed }));
  return modules;
}

function linkBlock(root: ModuleWriter, layout: Layout, block: Block): LinkedBlock {
  const instance = `${instanceAddress(block.instance)}.id`;
  const unrelated = blocksOf(layout)
    .filter((other) => block.dependsOn.includes(other.label))
    .map(rootAddress);
  if (block.kind === "topic") {
    const rows = block.members.map(({ name, type, remark }) => ({
      instance,
      name: quote(name),
      type: quote(type),
      remark: quote(remark),
    }));
    return { block, rows, dependsOn: unrelated };
  }
  const { targets, dependsOn } = writeLinks(root, layout, block);
  const rows = block.members.map(({ name, retries }, index) => ({
    instance,
    name: quote(name),
    retries: quote(retries),
    target: targets[index] as string,
  }));
  return { block, rows, dependsOn: [...new Set([...unrelated, ...dependsOn])] };
}

function writeInRoot(root: ModuleWriter, layout: Layout, { block, rows, dependsOn }: LinkedBlock) {
  const { meta, field } = repetition(block, rows);
  const lifecycle = { replace_triggered_by: replacementTriggers(layout, block) };
  writeResource(root, block, field, { ...meta, depends_on: dependsOn, lifecycle });
}

function replacementTriggers(layout: Layout, block: Block): string[] {
  if (block.kind === "topic" || !block.replacedWithTarget) return [];
  const targets = membersOf([block]).flatMap((group) => targetOf(layout, group) ?? []);
  return [...new Set(targets.filter((topic) => !moduleOf(topic.block)).map(addressInModule))];
}

function writeInOwnModule(root: ModuleWriter, { block, rows, dependsOn }: LinkedBlock): Json {
  const module = new ModuleWriter();
  const variables = new Map<string, string>();
  const pass = ([field, expression]: [string, string]): [string, string] => {
    if (field !== "instance" && field !== "target") return [field, expression];
    if (!variables.has(expression)) variables.set(expression, `${field}_${variables.size}`);
    return [field, `var.${variables.get(expression)}`];
  };
  const { meta, field } = repetition(
    block,
    rows.map((row) => Object.fromEntries(Object.entries(row).map(pass))),
  );
  writeResource(module, block, field, meta);
  root.set(["module", block.label], withoutEmpty({ source: `./${block.label}`, depends_on: dependsOn }));
  for (const [expression, name] of variables) {
    module.set(["variable", name], { type: "string" });
    root.set(["module", block.label, name], template(expression));
  }
  for (const topic of block.kind === "topic" ? membersOf([block]) : []) {
    module.set(["output", `name_${topic.member.key}`], { value: template(`${addressInModule(topic)}.topic_name`) });
  }
  return module.json;
}
