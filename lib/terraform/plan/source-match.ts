import { unique } from "../../support/collections";
import type { Module } from "../config/module";
import { referencesUnder } from "../graph/body-references";
import type { Body } from "../syntax/tree";

/** A plan does not show these. */
const OMITTED = [
  "//",
  "dynamic",
  "lifecycle",
  "provider",
  "providers",
  "provisioner",
  "connection",
  "source",
  "version",
  "timeouts",
];

/** What is referred to under a name, apart from keys and attributes. */
function targetsUnder(body: Body, name: string): string {
  const targets = referencesUnder(body, name).map((reference) => reference.slice(0, 2).join("."));
  return unique(targets).sort().join();
}

function matchesUnder(written: Body, planned: Body, name: string): boolean {
  const blocks = planned.blocks(name, 0);
  if (blocks.length === 0) return targetsUnder(written, name) === targetsUnder(planned, name);
  const writtenBlocks = written.blocks(name, 0);
  return blocks.every(({ body }, index) => bodiesMatch(writtenBlocks[index]?.body, body));
}

function bodiesMatch(written: Body | undefined, planned: Body): boolean {
  if (!written) return false;
  const names = unique([...written.names(), ...planned.names()]).filter((name) => !OMITTED.includes(name));
  return names.every((name) => matchesUnder(written, planned, name));
}

/** Whether the source has the blocks that the plan was made from, with the same references. */
export function matchesPlan(written: Module, planned: Module): boolean {
  const resources = [...written.resources.keys()].filter((address) => !address.startsWith("ephemeral."));
  return (
    resources.every((address) => planned.resources.has(address)) &&
    written.calls.size === planned.calls.size &&
    [...planned.resources].every(([address, { body }]) => bodiesMatch(written.resources.get(address)?.body, body)) &&
    [...planned.calls].every(([name, { body }]) => bodiesMatch(written.calls.get(name)?.body, body))
  );
}
