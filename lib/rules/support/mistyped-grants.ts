import type { Problem, Undecided } from "../../model/rule";
import type { Grant, Instance } from "../../model/topology";
import { isReadableName } from "../../model/unknown";
import { describe, nearest, quote } from "../../support/words";
import { helpToSet } from "./snippets";

const SHORTEST_COMPARED = 4;

function isPlainName(name: string): boolean {
  return isReadableName(name) && !name.includes("*");
}

function declaredNames({ topics, groups, accounts }: Instance): Record<"topic" | "group" | "account", Set<string>> {
  const existing = [...topics.values()].filter(({ exists }) => exists).map(({ name }) => name);
  return { topic: new Set(existing), group: new Set(groups.keys()), account: new Set(accounts.keys()) };
}

/** Very short names, and names that differ in a number, are near each other without any mistake. */
function meantName(name: string, candidates: readonly string[]): string | undefined {
  const digitsOf = (text: string): string => text.replace(/\D/g, "");
  const meant = name.length >= SHORTEST_COMPARED ? nearest(name, candidates) : undefined;
  return meant !== undefined && digitsOf(meant) === digitsOf(name) ? meant : undefined;
}

function keyOf({ username, resourceType, name }: Grant): string {
  return JSON.stringify([username, resourceType, name]);
}

/**
 * ACLs for a name that is not declared, but is nearly one that is. Any other unknown name may well be managed
 * somewhere else, and so may one whose near neighbour has the same ACL already.
 */
export function* mistypedGrants(instance: Instance): Iterable<Problem | Undecided> {
  if (instance.grants.length === 0) return;
  const declared = declaredNames(instance);
  const plain = (names: Set<string>): string[] => [...names].filter(isPlainName);
  const candidates = { topic: plain(declared.topic), group: plain(declared.group), account: plain(declared.account) };
  const granted = new Set(instance.grants.map(keyOf));
  for (const subject of instance.grants) {
    const uses = [
      { kind: subject.resourceType === "Group" ? "group" : "topic", argument: "resource_name", field: "name" },
      { kind: "account", argument: "username", field: "username" },
    ] as const;
    for (const { kind, argument, field } of uses) {
      const name = subject[field];
      if (declared[kind].has(name) || !isPlainName(name)) continue;
      const meant = meantName(name, candidates[kind]);
      if (meant === undefined || granted.has(keyOf({ ...subject, [field]: meant }))) continue;
      const question = `did you mean ${quote(meant)}?`;
      if (!instance.resource) {
        yield { subject, reason: `an ACL names ${kind} ${quote(name)}, which may exist somewhere else; ${question}` };
        continue;
      }
      yield {
        subject,
        at: argument,
        message: `an ACL names ${kind} ${quote(name)}, which is not declared on ${describe(instance)}, so it probably grants nothing`,
        help: helpToSet(subject, `${question} Then write`, { [argument]: meant }),
      };
    }
  }
}
