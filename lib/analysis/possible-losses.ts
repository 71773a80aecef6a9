import type { PossibleLoss, UnknownCause } from "../model/possible-loss";
import type { Stack } from "../model/resource";
import type { Problem } from "../model/rule";
import type { Change, Subject } from "../model/topology";
import { indexBy, unique } from "../support/collections";
import { describe, joined } from "../support/words";

const CHECK_A_PLAN = "check a plan, which shows the real values";

function variableAdvice(address: string): string {
  if (address === "terraform.workspace") return "set TF_WORKSPACE";
  return `give ${address} a value, with --var-file or --var ${address.slice("var.".length)}=VALUE`;
}

function adviceFor({ kind, name }: UnknownCause): string[] {
  if (kind === "variable") return [variableAdvice(name)];
  if (kind === "module") return [`run \`terraform get\` to fetch ${name}, and compare with a state`];
  if (kind === "file") return [`keep the file ${name} inside the repository`];
  return kind === "error" ? [`fix the expression (${name})`] : [];
}

function nameOf({ kind, name }: UnknownCause): string {
  if (kind === "error") return "an expression with an error";
  return kind === "function" ? `${name}()` : name;
}

function messageOf({ address, paths, causes }: PossibleLoss, subject: Subject): string {
  const sources = joined(unique(causes.map(nameOf)));
  if (paths) {
    const names = joined(paths.map((path) => path.at(-1) ?? ""));
    return `${describe(subject)} may be replaced, and lose every message: its ${names} may change with ${sources}, whose value is unknown`;
  }
  const isUnread = causes.some(({ name }) => name === address);
  const why = isUnread ? "its source cannot be read" : `what it holds depends on ${sources}, whose value is unknown`;
  return `an instance or topic in ${address} may be destroyed, with every message: ${why}`;
}

function problemsIn(stack: Stack, change: Change): Problem[] {
  if (!stack.possibleLosses?.length) return [];
  const resources = indexBy(
    stack.resources.filter(({ after }) => after),
    ({ address }) => address,
  );
  return stack.possibleLosses.map((loss) => {
    const { address, paths, causes } = loss;
    const subject = change.after.subjectOf(paths && resources.get(address)) ?? {
      kind: "stack",
      name: address,
      address,
      stack,
    };
    const help = [...unique(causes.flatMap(adviceFor)), CHECK_A_PLAN].join("; or ");
    return { subject, severity: "warning", at: paths?.[0]?.at(-1), message: messageOf(loss, subject), help };
  });
}

/** A warning for each change to something unknown that may destroy an instance or topic, with what to supply. */
export function possibleLossesOf(change: Change): Problem[] {
  return change.stacks.flatMap((stack) => problemsIn(stack, change));
}
