import { resourceNamesOf } from "../../analysis/resource-names";
import type { Problem } from "../../model/rule";
import type { Change, Subject } from "../../model/topology";
import { compare } from "../../support/collections";
import { counted, describe, quote } from "../../support/words";
import type { Entry } from "./entries";

const MOST_CHOICES_SHOWN = 10;

function choiceOf(subject: Subject, entry: Entry, change: Change): string {
  const resource = JSON.stringify(resourceNamesOf(change).exactNameOf(subject));
  const stack = entry.subject.configPath ? `, stack: ${JSON.stringify(subject.stack?.name)}` : "";
  const place = subject.instance ? ` on instance ${quote(subject.instance.name)}` : "";
  return `resource: ${resource}${stack} for ${describe(subject)}${place}`;
}

/**
 * An entry that accepts a change must mean one thing, both before and after it. Otherwise it would stay behind, and
 * accept the loss of the other thing later. `title` names the entry in the message.
 */
export function ambiguityOf(entry: Entry, title: string, change: Change): Problem | undefined {
  const meanings = resourceNamesOf(change).meaningsOf(entry.names, entry.isInScope);
  if (meanings.length < 2) return undefined;
  const choices = meanings.slice(0, MOST_CHOICES_SHOWN).map((subject) => choiceOf(subject, entry, change));
  return {
    subject: entry.subject,
    // A state on its own is no change, and its entries cannot be edited.
    severity: entry.subject.stack?.kind === "state" ? "warning" : "error",
    message: `${title} is refused, because it could mean ${counted(meanings.length, "resource")}`,
    help: ["write the one that you mean:", ...choices.sort(compare)].join("\n"),
  };
}
