import type { Judgement } from "../check/judge";
import type { Finding, Step } from "../model/finding";
import { printable, type FormatOptions } from "../report/common";
import { formatSteps } from "../report/steps";
import { formatFindings } from "../report/text";
import { ownFindings } from "../rollout/obstacles";
import { dataLoss } from "../rules/data-loss";
import { counted, joined, quote } from "../support/words";

export interface Terminal {
  readonly format: FormatOptions;
  print(text: string): void;
}

/** Tells the user what is about to happen, and at the end what was done and what is left. */
export class Progress {
  /** Whether there are several stacks, so that each plan says which it is for. */
  showsStackNames = false;
  private readonly done: string[] = [];
  private left: readonly Step[] = [];
  /** The stacks that the current step has been applied to. */
  private applied: string[] = [];

  constructor(private readonly terminal: Terminal) {}

  get stepsDone(): number {
    return this.done.length;
  }

  /** Lists the steps, at the start and whenever their number changes. */
  showSteps(steps: readonly Step[]): void {
    const hasChanged = steps.length !== this.left.length;
    if (hasChanged && this.left.length > 0) this.paragraph("The real plan changes the steps that are left.");
    this.left = steps;
    // Commands are for people who take the steps by hand.
    if (hasChanged) this.paragraph(formatSteps(steps.map(withoutCommands), this.done.length));
  }

  showWarnings(whole: Judgement): void {
    this.showFindings(
      ownFindings(whole).filter(({ severity, rule }) => severity === "warning" && rule !== dataLoss.id),
    );
  }

  showFindings(findings: readonly Finding[]): void {
    this.paragraph(formatFindings(findings, this.terminal.format));
  }

  /** `step 2 of 3` */
  get position(): string {
    return `step ${this.done.length + 1} of ${this.done.length + this.left.length}`;
  }

  showPlan(stack: string, planText: string): void {
    const where = this.showsStackNames ? `, in stack ${quote(stack)}` : "";
    this.paragraph(`=== Plan for ${this.position}${where}: ${this.left[0]?.title} ===`);
    this.paragraph(planText);
  }

  noteApplied(stack: string): void {
    this.applied.push(quote(stack));
    this.terminal.print("\n");
  }

  finishStep(): void {
    this.done.push(`${this.position}: ${this.left[0]?.title}`);
    this.left = this.left.slice(1);
    this.applied = [];
  }

  showSummary(): void {
    const total = this.done.length + this.left.length;
    const left = this.left.map(({ title }, index) => `step ${this.done.length + index + 1} of ${total}: ${title}`);
    if (this.applied.length > 0 && this.showsStackNames) left[0] += ` (done in ${joined(this.applied)})`;
    const lines = [...this.done.map((step) => `Done: ${step}`), ...left.map((step) => `Left: ${step}`)];
    if (total > 0 && left.length === 0) lines.push(`Deployed in ${counted(total, "step")}. Nothing is left to do.`);
    this.lines(lines);
  }

  /** Escapes control characters, since a line may hold names from the user's files. */
  lines(lines: readonly string[]): void {
    this.paragraph(lines.map(printable).join("\n"));
  }

  paragraph(text: string): void {
    if (text.trim()) this.terminal.print(`${text.trim()}\n\n`);
  }
}

function withoutCommands(step: Step): Step {
  return { ...step, commands: [] };
}
