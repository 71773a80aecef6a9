import { addressInModule, keyOf, moduleOf, resourceAddress, rootAddress, SERVICE } from "./addresses";
import { membersOf, targetOf, type GroupBlock, type Layout, type Placed, type TopicBlock } from "./layout";
import { quote, template, type ModuleWriter } from "./module-writer";

/** How the root module ties a block of groups to their targets. */
export interface Links {
  /** An expression for each member's target. */
  targets: string[];
  dependsOn: string[];
}

export function writeLinks(root: ModuleWriter, layout: Layout, block: GroupBlock): Links {
  const dependsOn: string[] = [];
  const targets = membersOf([block]).map((group) => {
    const literal = quote(group.member.target);
    const topic = targetOf(layout, group);
    // One instance of a module cannot refer to another.
    if (!topic || (topic.block.repeat === "service" && block.repeat === "service")) return literal;
    const name = `${block.label}_${group.member.key}`;
    const relay = `terraform_data.relay_${name}`;
    switch (block.link) {
      case "literal":
        return literal;
      case "reference":
        return nameReference(topic);
      case "computed key":
        if (moduleOf(topic.block) || topic.block.repeat === "single") return nameReference(topic);
        return `${resourceAddress(topic.block)}[${root.local(`key_${name}`, keyOf(topic))}].topic_name`;
      case "local":
        return root.local(`target_${name}`, template(nameReference(topic)));
      case "depends_on":
        dependsOn.push(rootAddress(topic.block));
        return literal;
      case "after relay":
        root.resource(relay, { input: template(nameReference(topic)) });
        dependsOn.push(relay);
        return literal;
      case "relay output":
        root.resource(relay, { input: template(nameReference(topic)) });
        return `${relay}.output`;
    }
  });
  return { targets, dependsOn };
}

function nameReference(topic: Placed<TopicBlock>): string {
  const { block, member } = topic;
  if (block.repeat === "service") return `module.${SERVICE}["${member.key}"].name`;
  return block.inOwnModule ? `module.${block.label}.name_${member.key}` : `${addressInModule(topic)}.topic_name`;
}
