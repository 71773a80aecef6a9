import type { Config } from "../model/config";
import { approvalsFor, protect } from "../render/protection";
import { withDocuments } from "./configuration-input";
import type { Pair } from "./pairing";

/** A manifest is rendered before the configuration is read, whose approvals must release its protection too. */
export function withConfiguredApprovals(pair: Pair, config: Config): Pair {
  const { after } = pair;
  if (after.kind !== "configuration" || !after.manifest) return pair;
  const approvals = approvalsFor(config, after.name);
  if (approvals.length === 0) return pair;
  const documents = after.configuration.documents.map((document) => protect(document, { approvals }));
  return { ...pair, after: { ...withDocuments(after, documents), manifest: after.manifest } };
}
