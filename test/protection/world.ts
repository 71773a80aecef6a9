// What a team has written in one stack, and how that is rendered. It knows nothing of how protection works.
import { TerraformStack, Testing } from "cdktf";
import { AlicloudProvider, approveDeletion, approveReplacement, RocketMqInstance } from "../../lib/constructs";
import { approvalsFor, protect } from "../../lib/render/protection";
import { INSTANCE, SETTINGS, TOPIC } from "../support/builders";
import { folderWith } from "../support/files";

interface Thing {
  /** Stays the same through every move. */
  serial: number;
  movedFrom?: string;
}

export interface Topic extends Thing {
  name: string;
  type: string;
  logicalId: string;
}

export interface Instance extends Thing {
  key: string;
  spec: string;
  /** Its id in the service, once it has been applied. */
  id?: string;
  isManaged: boolean;
  /** The stack once created it, so it can be imported again with the same settings. */
  wasForgotten?: boolean;
  importId?: string;
  deletionProtection: boolean;
  topics: Topic[];
  usedNames: string[];
}

export interface Approval {
  /** The serial of what its writer meant. */
  meant: number;
  resource: string;
  to?: string;
  /** For an approval in the configuration file, the stack that it names. */
  stack?: string;
}

export interface Stack {
  name: string;
  instances: Instance[];
  approvals: Approval[];
  removed: { from: string; lifecycle: { destroy: boolean } }[];
}

export const addressOf = (thing: Instance | Topic) =>
  "key" in thing ? `${INSTANCE}.${thing.key}` : `${TOPIC}.${thing.logicalId}`;

function addInstance(scope: TerraformStack, instance: Instance) {
  const { key, spec, id = "", movedFrom, importId, deletionProtection } = instance;
  const mq = instance.isManaged
    ? new RocketMqInstance(scope, key, { ...SETTINGS, spec, movedFrom, importId, deletionProtection })
    : RocketMqInstance.fromId(scope, key, id, { deletionProtection });
  for (const { name, type, logicalId, movedFrom } of instance.topics)
    mq.addTopic(name, { messageType: type as "NORMAL", movedFrom }).overrideLogicalId(logicalId);
}

/** The stack's Terraform JSON. The configuration file is shared, so it also holds the other stacks' approvals. */
export function render(stack: Stack, allStacks: readonly Stack[]) {
  const scope = new TerraformStack(Testing.app({ outdir: folderWith() }), stack.name);
  new AlicloudProvider(scope, "alicloud", { region: "cn-hangzhou" });
  for (const instance of stack.instances) addInstance(scope, instance);
  for (const { resource, to } of stack.approvals.filter((approval) => approval.stack === undefined)) {
    if (to === undefined) approveDeletion(scope, resource, "intended");
    else approveReplacement(scope, resource, to, "intended");
  }
  if (stack.removed.length > 0) scope.addOverride("removed", stack.removed);
  const approvals = allStacks
    .flatMap((each) => each.approvals)
    .filter((approval) => approval.stack !== undefined)
    .map((each) => ({ ...each, loss: each.to ? ("replacement" as const) : ("deletion" as const), reason: "intended" }));
  return protect(JSON.parse(Testing.synth(scope)), { approvals: approvalsFor({ approvals }, stack.name) });
}
