import { assertPoliciesWereRead } from "../check/live/failed-calls";
import type { Settings } from "../check/settings";
import type { StateInput } from "../inputs/input";
import { stacksOf } from "../inputs/stacks";
import type { Finding } from "../model/finding";
import type { Change, Subject } from "../model/topology";
import { recordsOf, stringOf, type Values } from "../model/values";
import { InputError } from "../support/input-error";
import { changeOf } from "../topology/change";
import { metadataOf } from "../topology/metadata";
import { instancesByKey } from "./instance-keys";
import { withoutEmpty } from "./instance-settings";
import { ManifestWriter, type AdoptionMethod } from "./manifest-writer";
import { notesOnErrors, notesOnSource } from "./notes";
import { errorsIn, waiversFor } from "./check-manifest";

export interface Adoption {
  readonly manifest: Values;
  /** What the user must still do or know, in sentences. */
  readonly notes: readonly string[];
  /** The errors for which `check` would refuse the manifest. With any, it must not be written. */
  readonly errors: readonly Finding[];
}

function headOf(input: StateInput, { stacks }: Pick<Change, "stacks">): Values {
  const resources = stacks.flatMap((stack) => stack.resources);
  const region = resources.map(({ after }) => stringOf(after?.region_id)).find(Boolean);
  return { stack: input.isNamed && !input.deployment.live && input.name, provider: withoutEmpty({ region }) };
}

function storedWaiversOf({ stacks }: Pick<Change, "stacks">): Values[] {
  return stacks.flatMap((stack) => metadataOf(stack, "after")).flatMap(({ input }) => recordsOf(input.waivers));
}

/**
 * A manifest for the RocketMQ resources in a state or on the service, whose first plan destroys and replaces nothing.
 * What is deployed may itself break a rule. Such an error is waived. If it cannot be, its resource is left out of an
 * import. A state that is kept would destroy what is left out, so there the error remains.
 */
export function adopt(input: StateInput, method: AdoptionMethod, settings: Settings): Adoption {
  const change = changeOf(stacksOf([{ after: input }]), {});
  if (change.after.instances.length === 0) {
    throw new InputError(input.file, "it has no RocketMQ 5.x resource (alicloud_rocketmq_*) to adopt");
  }
  assertPoliciesWereRead(change.after);
  const byKey = instancesByKey(change.after.instances);
  const leftOut = new Map<Subject, Finding>();
  for (;;) {
    const writer = new ManifestWriter({ file: input.file, secrets: input.deployment.secrets }, method, leftOut);
    const body = { ...headOf(input, change), ...writer.instances(byKey) };
    const withWaivers = (more: Values[]): Values =>
      withoutEmpty({ ...body, waivers: [...storedWaiversOf(change), ...more] });
    const found = errorsIn(withWaivers([]), byKey, settings);
    const manifest = withWaivers(waiversFor(found));
    const remaining = found.length > 0 ? errorsIn(manifest, byKey, settings) : [];

    const leftOutBefore = leftOut.size;
    for (const { deployed, finding } of method === "import" ? remaining : []) {
      if (deployed && !leftOut.has(deployed)) leftOut.set(deployed, finding);
    }
    if (leftOut.size > leftOutBefore) continue;

    // Errors against the state are losses, such as a tainted topic. They are never waived.
    const errors =
      method === "moved" && remaining.length === 0 ? errorsIn(manifest, byKey, settings, input) : remaining;
    const waived = found.map(({ finding }) => finding);
    const notes = [...notesOnSource(input, writer, method), ...notesOnErrors(leftOut, waived)];
    return { manifest, notes, errors: errors.map(({ finding }) => finding) };
  }
}
