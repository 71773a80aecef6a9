import { isRecord, own, recordOf, type Values } from "../../model/values";
import { FastPath } from "./fast-path";
import { Aspects, TerraformElement, type TerraformStack } from "./framework";
import { HookError, withProperty, wrapMethod } from "./hooks";

/** What to add to the HCL that CDKTF writes. */
export interface HclAdditions {
  editResource(address: string, body: Values): Values;
  readonly blocks: string;
}

/** What this library does when a stack is rendered. */
export interface StackExtension {
  /** Adds the constructs that follow from other constructs. It is called whenever the stack is about to be read. */
  update(): void;
  finishJson(document: Values): Values;
  /** It is given the JSON form of what the HCL holds. */
  finishHcl(document: Values): HclAdditions;
}

function withEditedResources(fragment: Values, additions: HclAdditions): Values {
  for (const [type, blocks] of Object.entries(recordOf(fragment.resource))) {
    const bodies = recordOf(blocks);
    for (const name of Object.keys(bodies))
      bodies[name] = additions.editResource(`${type}.${name}`, recordOf(bodies[name]));
  }
  return fragment;
}

/** CDKTF has no hook for a stack's output, so three methods of the stack are wrapped. */
export class StackHooks {
  readonly fastPath: FastPath;
  /** Whether the stack's output went through the extension since this was last cleared. */
  hasRun = false;
  private readonly renderJson: () => Values;
  private updatesBeforeAspects = false;

  constructor(
    private readonly stack: TerraformStack,
    private readonly extension: StackExtension,
  ) {
    const fastPath = (this.fastPath = new FastPath(stack));
    const toTerraform = stack.toTerraform.bind(stack) as () => Values;
    this.renderJson = () => {
      extension.update();
      return fastPath.render(toTerraform);
    };
    wrapMethod(stack, "prepareStack", (prepareStack) => {
      extension.update();
      fastPath.prepare(prepareStack);
    });
    wrapMethod(stack, "toTerraform", () => {
      this.hasRun = true;
      return extension.finishJson(this.renderJson());
    });
    wrapMethod(stack, "toHclTerraform", (toHclTerraform) => {
      this.hasRun = true;
      return this.renderHcl(toHclTerraform);
    });
  }

  /** `Testing.synth` runs aspects without preparing the stack. An aspect visits the stack before anything in it. */
  updateBeforeAspects(): void {
    if (this.updatesBeforeAspects) return;
    this.updatesBeforeAspects = true;
    Aspects.of(this.stack).add({
      visit: (construct) => {
        if (construct === this.stack) this.extension.update();
      },
    });
  }

  /** The JSON form of what the stack's HCL holds. */
  hclAsJson(): Values {
    return this.extension.finishJson(this.renderWhatHclHolds());
  }

  /** CDKTF leaves `removed` blocks out of HCL, and every override of the stack but those of `terraform`. */
  private renderWhatHclHolds(): Values {
    const overrides = own(this.stack, "rawOverrides");
    if (!isRecord(overrides)) throw new HookError("the stack has no rawOverrides");
    const kept = (): Values => (overrides.terraform === undefined ? {} : { terraform: overrides.terraform });
    return { ...withProperty([this.stack], "rawOverrides", kept, this.renderJson), removed: undefined };
  }

  private renderHcl(toHclTerraform: () => Values): Values {
    const additions = this.extension.finishHcl(this.renderWhatHclHolds());
    const elements = this.stack.node.findAll().filter((each) => TerraformElement.isTerraformElement(each));
    const editing = (element: TerraformElement): (() => Values) => {
      const render = element.toHclTerraform.bind(element) as () => Values;
      return () => withEditedResources(render(), additions);
    };
    const result = withProperty(elements, "toHclTerraform", editing, toHclTerraform);
    return { ...result, hcl: `${String(result.hcl)}\n${additions.blocks}` };
  }
}
