import { addressChangesOf } from "../analysis/address-changes";
import { groupsWithTargets } from "../analysis/targets";
import type { Judgement } from "../check/judge";
import type { ConfigurationInput } from "../inputs/input";
import { Lines } from "../io/lines";
import type { Finding } from "../model/finding";
import type { Fix, TextEdit } from "../model/fix";
import type { Subject } from "../model/topology";
import { addressChanged } from "../rules/address-changed";
import { deadLetterUnordered } from "../rules/dead-letter-unordered";
import { cached, groupBy, indexBy } from "../support/collections";
import { dependencyFixes } from "./dependencies";
import { movedBlockFixes, needsOnlyAMove } from "./moved-blocks";
import { movedFromFixes } from "./moved-from";
import type { Proposal } from "./proposal";

type Proposer = (judgement: Judgement, isReported: (subject: Subject) => boolean) => Proposal[];

function configurationsOf({ pairs }: Judgement): ConfigurationInput[] {
  return pairs.map(({ after }) => after).filter((input) => input.kind === "configuration");
}

const proposeMoves: Proposer = (judgement, isReported) => {
  const moves = addressChangesOf(judgement.change).filter((move) => isReported(move.subject) && needsOnlyAMove(move));
  const byStack = groupBy(moves, ({ subject }) => subject.stack?.name);
  return configurationsOf(judgement).flatMap(({ name, file, manifest, configuration }) => {
    const ofStack = byStack.get(name) ?? [];
    return manifest ? movedFromFixes(ofStack, file) : movedBlockFixes(ofStack, configuration.root);
  });
};

const proposeDependencies: Proposer = (judgement, isReported) => {
  const groups = groupsWithTargets(judgement.change.after).filter(
    (group) => isReported(group) && group.stack === group.target.stack,
  );
  const byStack = groupBy(groups, ({ stack }) => stack?.name);
  const proposals = configurationsOf(judgement).flatMap(({ name, configuration }) =>
    dependencyFixes(byStack.get(name) ?? [], configuration.root),
  );
  // Two stacks may share a module and want different edits of one block. A block takes only one at a time.
  const placeOf = ({ edit }: Proposal): string => `${edit.source.file}\n${edit.start}`;
  const chosen = indexBy(proposals, placeOf);
  return proposals.filter((proposal) => chosen.get(placeOf(proposal))?.edit.text === proposal.edit.text);
};

const PROPOSERS = new Map([
  [addressChanged.id, proposeMoves],
  [deadLetterUnordered.id, proposeDependencies],
]);

function regionFinder(): (edit: TextEdit) => Fix["region"] {
  const linesByFile = new Map<string, Lines>();
  return ({ source, start, end }) => {
    const lines = cached(linesByFile, source.file, () => new Lines(source.text));
    const [from, to] = [lines.at(start), lines.at(end)];
    return { startLine: from.line, startColumn: from.column, endLine: to.line, endColumn: to.column };
  };
}

/** The fix for each finding that has one. A waived finding is not fixed. */
export function fixesOf(judgement: Judgement): Map<Finding, Fix> {
  const regionOf = regionFinder();
  const fixes = new Map<Finding, Fix>();
  for (const [rule, findings] of groupBy(judgement.report.findings, (finding) => finding.rule)) {
    const propose = PROPOSERS.get(rule);
    if (!propose) continue;
    const byResource = indexBy(findings, ({ stack, resource }) => `${stack}\n${resource}`);
    const findingOn = ({ stack, address }: Subject): Finding | undefined =>
      byResource.get(`${stack?.name}\n${address}`);
    for (const { subject, description, edit } of propose(judgement, (each) => findingOn(each) !== undefined)) {
      fixes.set(findingOn(subject) as Finding, { description, edit, region: regionOf(edit) });
    }
  }
  return fixes;
}
