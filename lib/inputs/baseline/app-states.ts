import path from "node:path";
import { InputError } from "../../support/input-error";
import { quote } from "../../support/words";
import { load, type LoadOptions } from "../load";
import type { Pair } from "../pairing";
import { baselinesOf } from "./backend";

/** Each stack in an app's output, with the state that its backend holds. */
export function appWithItsStates(output: string, { variables }: LoadOptions): Pair[] {
  const inputs = load(output, { variables }).filter((input) => input.kind === "configuration");
  const baselines = baselinesOf(inputs.map((input) => ({ input, folder: path.join(output, "stacks", input.name) })));
  return inputs.map((after, index) => {
    const { state, unreadable } = baselines[index] ?? {};
    if (unreadable === undefined)
      return state ? { after, before: state } : { after, firstDeploy: "its backend holds no state" };
    const advice = "run `terraform init` in its folder, or pass the states with --against";
    throw new InputError(`stack ${quote(after.name)}`, `its state could not be read (${unreadable}); ${advice}`);
  });
}
