import { setTimeout as sleep } from "node:timers/promises";
import { topicsLostWith, whyNotCounted } from "../analysis/backlogs";
import { resourceLossesOf } from "../analysis/losses";
import type { Judgement } from "../check/judge";
import { judgeLive } from "../check/live/judge-live";
import { deployedInstances, locate } from "../check/live/locations";
import type { ChildProcesses } from "../io/child-processes";
import type { ReadOptions } from "../live/options";
import type { Finding, Unchecked } from "../model/finding";
import { hasFailed } from "../model/live";
import type { Instance } from "../model/topology";
import { formatUnchecked } from "../report/text";
import { blockingErrors, errorsFromService } from "../rollout/obstacles";
import { deletionOrder } from "../rules/deletion-order";
import { unreadMessages } from "../rules/unread-messages";
import { unique } from "../support/collections";
import { counted, duration } from "../support/words";
import type { Progress } from "./progress";
import { Refusal } from "./errors";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

export interface ServiceCheckOptions {
  /** How long each step may wait for its topics to be drained. */
  readonly waitMs: number;
  readonly calls?: ReadOptions | undefined;
}

const isAboutUnread = ({ rule }: Finding): boolean => rule === unreadMessages.id;

function instancesThatLoseTopics({ change }: Judgement): Instance[] {
  return unique(
    resourceLossesOf(change).flatMap(({ subject }) => {
      if (subject.kind === "group") return [];
      return subject.kind === "topic" ? subject.instance : subject;
    }),
  );
}

/** Only readers can drain a topic, and only their counts can show it. */
function canWaitFor(errors: readonly Finding[], { change }: Judgement): boolean {
  const addresses = new Set(errors.map(({ resource }) => resource));
  const losses = resourceLossesOf(change).filter(({ subject }) => addresses.has(subject.address));
  return errors.every(isAboutUnread) && !losses.flatMap(topicsLostWith).some(whyNotCounted);
}

function uncheckedAfterFailedCalls({ report, change }: Judgement): Unchecked[] {
  const answers = change.after.groups.flatMap(({ live }) => [live?.policy, live?.topics]);
  const gaps = change.after.topics.flatMap(({ live }) => live?.gap ?? []);
  const causes = unique([...answers.filter(hasFailed).map(({ failure }) => failure), ...gaps]);
  return report.unchecked.filter(({ reason }) => causes.some((cause) => reason.includes(cause)));
}

function refusalFor(errors: readonly Finding[], advice = ""): Refusal {
  const cause = errors.every(isAboutUnread)
    ? "The next step may lose messages that are not read yet."
    : `The service shows ${counted(errors.length, "error")} to fix.`;
  return new Refusal(`${cause} ${advice}`, errors);
}

/** What `--live` adds to a deploy. */
export class ServiceCheck {
  private lastNotChecked = "";

  constructor(
    private readonly options: ServiceCheckOptions,
    private readonly progress: Progress,
    private readonly processes: ChildProcesses,
  ) {}

  /**
   * Refuses a change in which the service shows an error that the files did not. Unread messages wait for their step,
   * unless this is a dry run. Returns the judgement with the service's view.
   */
  async checkChange(whole: Judgement, isDryRun: boolean): Promise<Judgement> {
    // A deploy has asked each backend, so a stack with no state is new.
    const pairs = whole.pairs.map((pair) => ({ ...pair, firstDeploy: pair.before ? undefined : "it has no state" }));
    const live = await this.judge(whole, deployedInstances(whole.change, pairs));
    const errors = errorsFromService(whole, live).filter((each) => isDryRun || !isAboutUnread(each));
    if (errors.length > 0) throw refusalFor(errors);
    return live;
  }

  /** Returns when every topic that one stack's real plan destroys is drained, and is named by no other group. */
  checkPlan(plan: Judgement): Promise<void> {
    return this.waitUntilClear(plan, (error) => isAboutUnread(error) || error.rule === deletionOrder.id);
  }

  /** Returns when every topic that the rest of the change destroys is drained. */
  checkDrained(whole: Judgement): Promise<void> {
    return this.waitUntilClear(whole, isAboutUnread);
  }

  private async waitUntilClear(judgement: Judgement, isReasonToWait: (error: Finding) => boolean): Promise<void> {
    const { waitMs } = this.options;
    const deadline = Date.now() + waitMs;
    for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      const live = await this.judge(judgement, instancesThatLoseTopics(judgement));
      const errors = live === judgement ? [] : blockingErrors(live).filter(isReasonToWait);
      if (errors.length === 0) return;
      if (waitMs === 0 || !canWaitFor(errors, live)) throw refusalFor(errors);
      const leftMs = deadline - Date.now();
      if (leftMs <= 0) throw refusalFor(errors, `The readers did not finish in ${duration(waitMs)}.`);
      const heading = `Waiting for the readers, for up to ${duration(Math.ceil(leftMs / 1000) * 1000)} more:`;
      this.progress.lines([heading, ...errors.map(({ message }) => `  ${message}`)]);
      await this.untilInterrupted((signal) => sleep(Math.min(pauseMs, leftMs), undefined, { signal }));
    }
  }

  private async judge(offline: Judgement, instances: readonly Instance[]): Promise<Judgement> {
    const locations = instances.map((instance) => locate(instance, offline.pairs));
    const live = await this.untilInterrupted((signal) =>
      judgeLive(offline, locations, { ...this.options.calls, signal }),
    );
    const notChecked = formatUnchecked(uncheckedAfterFailedCalls(live));
    if (notChecked !== this.lastNotChecked) this.progress.paragraph(notChecked);
    this.lastNotChecked = notChecked;
    return live;
  }

  private untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return work(this.processes.signal).finally(() => this.processes.throwIfInterrupted());
  }
}
