import { SEAL_NAME } from "../check/seal";
import type { Judgement } from "../check/judge";
import type { ConfigurationInput } from "../inputs/input";
import { withDocuments } from "../inputs/load";
import type { Pair } from "../inputs/pairing";
import type { Finding, Step } from "../model/finding";
import { DATA } from "../model/resource-types";
import type { Values } from "../model/values";
import { dataLoss, lossesOf } from "../rules/data-loss";
import type { Edit } from "./edit";
import { JsonModule } from "./json-module";
import { describeEdits, LAST_STEP, titleOf } from "./wording";

export interface StepStack {
  readonly name: string;
  readonly document: Values;
  /** For a stack of a CDKTF app: those that are deployed before it. */
  readonly dependencies: readonly string[] | undefined;
}

export interface RolloutStep extends Step {
  /** The losses of this step that still need an approval. */
  readonly unapproved: readonly Finding[];
  /** The Terraform JSON to apply. A plan has none. */
  readonly stacks?: readonly StepStack[];
}

function documentOf({ configuration }: ConfigurationInput): Values {
  const module = new JsonModule(configuration.documents);
  module.blocks.delete(`${DATA}.${SEAL_NAME}`);
  return module.toDocument();
}

/** The wanted configuration, as steps are edited from it. */
export function editablePairs(pairs: readonly Pair[]): Pair[] {
  return pairs.map((pair) => {
    const { after } = pair;
    if (after.kind !== "configuration" || pair.isRemoved) return pair;
    return { ...pair, after: withDocuments(after, [documentOf(after)]) };
  });
}

/** A step is judged without `failOnWarnings`, which may have made an error of a loss in the whole change. */
function unapprovedIn({ report }: Judgement, whole: Judgement): Finding[] {
  const keyOf = ({ stack, resource }: Finding): string => `${stack} ${resource}`;
  const refused = new Set(unapprovedLosses(whole).map(keyOf));
  return report.findings
    .filter((finding) => finding.rule === dataLoss.id && (finding.severity === "error" || refused.has(keyOf(finding))))
    .map((finding) => ({ ...finding, severity: "error" }));
}

export function unapprovedLosses({ report }: Judgement): Finding[] {
  return report.findings.filter(({ rule, severity }) => rule === dataLoss.id && severity === "error");
}

/** The step that the judgement is about. With no edits it is the last one, the wanted configuration. */
export function stepOf(judgement: Judgement, edits: readonly Edit[], whole: Judgement): RolloutStep {
  const { pairs, change } = judgement;
  const removed = pairs.filter((pair) => pair.isRemoved).map(({ after }) => `Destroy the stack ${after.name}.`);
  const stacks = pairs.flatMap(({ after, isRemoved }): StepStack[] =>
    after.kind === "configuration" && !isRemoved
      ? [{ name: after.name, dependencies: after.dependencies, document: documentOf(after) }]
      : [],
  );
  return {
    title: edits.length > 0 ? titleOf(edits, change) : LAST_STEP,
    edits: [...describeEdits(edits), ...removed],
    commands: [],
    loses: lossesOf(change).map(({ message }) => message),
    unapproved: unapprovedIn(judgement, whole),
    stacks,
  };
}
