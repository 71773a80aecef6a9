import type { IConstruct } from "constructs";
import { TerraformStack } from "./framework";

export function stacksIn(app: IConstruct): TerraformStack[] {
  return app.node.findAll().filter((construct) => TerraformStack.isStack(construct));
}
