import type { Judgement } from "../check/judge";
import { APPLY_BLOCKER_NAME } from "../check/apply-blocker";
import { TEMPORARY_TOPIC_REMARK } from "../analysis/losses";
import type { ConfigurationInput, Input } from "../inputs/input";
import { withDocuments } from "../inputs/configuration-input";
import type { Pair } from "../inputs/pairing";
import { withSynthMark } from "../inputs/synth-files";
import { FileOverlay } from "../io/file-overlay";
import { diffOf } from "../io/text-edits";
import { DATA } from "../model/resource-types";
import type { Values } from "../model/values";
import { approvalsFor, hasProtection, protect, withoutProtection } from "../render/protection";
import { KEPT_PREFIX } from "./resource-keeper";
import { editsOfKind, type Edit } from "./edit";
import { JsonModule } from "./json-module";
import { isSource } from "./editors/source-editor";

export interface StepStack {
  readonly name: string;
  readonly document: Values;
  /** For a stack of a CDKTF app: those that are deployed before it. */
  readonly dependencies: readonly string[] | undefined;
}

function isProtected(input: Input | undefined): boolean {
  return input?.kind === "configuration" && input.configuration.documents.some(hasProtection);
}

function editableInput(input: ConfigurationInput): ConfigurationInput {
  const module = new JsonModule(input.configuration.documents);
  module.blocks.delete(`${DATA}.${APPLY_BLOCKER_NAME}`);
  const document = isProtected(input) ? withoutProtection(module.toDocument()) : module.toDocument();
  return withDocuments(input, [input.manifest ? withSynthMark(document) : document]);
}

/** The wanted configuration as steps are edited from it: without its protection, which is worked out again for each step. */
export function editablePairs(pairs: readonly Pair[]): Pair[] {
  return pairs.map((pair) =>
    pair.after.kind === "configuration" && !pair.isRemoved && !isSource(pair.after)
      ? { ...pair, after: editableInput(pair.after) }
      : pair,
  );
}

/** The blocks that only a step has. The wanted configuration does not know them, so it could not release them. */
function temporaryBlocks({ blocks }: JsonModule): string[] {
  return [...blocks]
    .filter(([address, { remark }]) => remark === TEMPORARY_TOPIC_REMARK || address.includes(`.${KEPT_PREFIX}`))
    .map(([address]) => address);
}

function protectedDocument(input: ConfigurationInput, edits: readonly Edit[], { settings }: Judgement): Values {
  const module = new JsonModule(input.configuration.documents);
  const kept = editsOfKind(edits, "keep").map(({ subject }) => subject.resource);
  return protect(module.toDocument(), {
    approvals: approvalsFor(settings.config, input.name),
    unprotected: edits.length > 0 ? temporaryBlocks(module) : [],
    postponed: kept.filter(({ stack }) => stack.name === input.name).map(({ address }) => address),
  });
}

/** The Terraform JSON of a step. A stack that is protected in the whole change is protected in each of its steps. */
export function stepStacks(pairs: readonly Pair[], edits: readonly Edit[], whole: Judgement): StepStack[] {
  return pairs.flatMap(({ after, isRemoved, isOtherStack }, index): StepStack[] => {
    if (after.kind !== "configuration" || isRemoved || isOtherStack || isSource(after)) return [];
    const original = whole.pairs[index];
    const document = isProtected(original?.isRemoved ? original.before : original?.after)
      ? protectedDocument(after, edits, whole)
      : new JsonModule(after.configuration.documents).toDocument();
    return [{ name: after.name, dependencies: after.dependencies, document }];
  });
}

/** The edits of a step's HCL, as a diff against the wanted source. */
export function stepPatch(pairs: readonly Pair[]): string {
  const edited = pairs.flatMap(({ after }) => {
    const files = after.kind === "configuration" ? after.configuration.parts.source?.files : undefined;
    return files instanceof FileOverlay ? files.editedFiles() : [];
  });
  // Git needs one line of context, and the lines further off may hold a secret.
  return diffOf(edited, 1);
}
