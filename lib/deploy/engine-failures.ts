import { stripVTControlCharacters } from "node:util";
import { quote } from "../support/words";

export interface FailedCommand {
  readonly command: "init" | "state" | "untaint" | "plan" | "show" | "apply";
  readonly stack: string;
  /** The engine with its `-chdir`, as a user would type it. */
  readonly engine: string;
  readonly stderr: string;
}

/** The engine puts its errors in a box, and wraps their lines. */
function plainText(stderr: string): string {
  return stripVTControlCharacters(stderr).replace(/[\s\u2502]+/g, " ");
}

export function isRefusedByPreventDestroy(stderr: string): boolean {
  return /Error: (Resource )?instance cannot be destroyed/i.test(plainText(stderr));
}

/** Why the command failed, and what to do before the next run. */
export function explainFailure({ command, stack, engine, stderr }: FailedCommand): string {
  const text = plainText(stderr);
  const name = `stack ${quote(stack)}`;
  if (text.includes("Error acquiring the state lock")) {
    const id = /Lock Info: ID: ([\w-]+)/.exec(text)?.[1] ?? "LOCK_ID";
    return `Another run holds the lock on the state of ${name}. Wait for it to end. If it has crashed, run:\n  ${engine} force-unlock ${id}`;
  }
  if (/Saved plan is stale|Saved plan does not match the given state/.test(text))
    return `The state of ${name} has changed since the plan was made, so the plan was not applied. Make sure that nobody else is deploying.`;
  if (command === "apply" && /\bExisted\b|already exists/i.test(text))
    return `The apply of ${name} failed because a name is taken. An engine that was killed may have created that resource without recording it. Import it, or delete it in the console if it is unused.`;
  switch (command) {
    case "init":
      return `The init of ${name} failed. Fix the error above. To pass options, such as -upgrade or -backend-config, run:\n  ${engine} init OPTIONS`;
    case "state":
      return `The state of ${name} could not be read. Fix the error above, which comes from:\n  ${engine} state pull`;
    case "apply":
      return `The apply of ${name} failed. Its state records what was done. Fix the error above.`;
    case "untaint":
      return `The state of ${name} could not be changed. Fix the error above.`;
    default:
      return `The plan of ${name} failed. Fix the error above.`;
  }
}
