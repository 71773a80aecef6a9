// `check` and `review` with the service's view. Reading it takes time, so these are asynchronous.
import type { Judgement } from "./check/judge";
import { judgeLive } from "./check/live/judge-live";
import { deployedInstances, locate } from "./check/live/locations";
import { isLivePath, parseLivePath } from "./live/location";
import type { LiveOptions } from "./live/options";
import type { Report, Review, Step } from "./model/finding";
import { judgePaths, reportOf, reviewOf, type CheckOptions } from "./review";
import { errorsFromService } from "./rollout/obstacles";
import { unreadMessages } from "./rules/unread-messages";
import { indexBy } from "./support/collections";
import { InputError } from "./support/input-error";

export type LiveCheckOptions = CheckOptions & LiveOptions;

type Paths = string | readonly string[];

async function judgeWithAndWithoutService(
  paths: Paths,
  options: LiveCheckOptions,
): Promise<Record<"offline" | "live", Judgement>> {
  const files = [paths].flat().filter((path) => !isLivePath(path));
  const named = [...indexBy([paths].flat().filter(isLivePath).map(parseLivePath), ({ id }) => id).values()];
  const baselines = [options.against ?? []].flat();
  const liveBaseline = baselines.find(isLivePath);
  if (liveBaseline !== undefined) {
    throw new InputError(liveBaseline, "the service cannot be a baseline; compare with a state, and add --live");
  }
  if (named[0] && files.length === 0 && baselines.length > 0) {
    throw new InputError(named[0].label, "it is not a change, so --against has nothing to compare");
  }
  const offline = judgePaths(files, options);
  const found = (options.live ? deployedInstances(offline.change, offline.pairs) : [])
    .filter(({ identity }) => !named.some(({ id }) => id === identity))
    .map((instance) => locate(instance, offline.pairs));
  return { offline, live: await judgeLive(offline, [...named, ...found], options.calls) };
}

/** @internal */
export async function judgePathsLive(paths: Paths, options: LiveCheckOptions = {}): Promise<Judgement> {
  return (await judgeWithAndWithoutService(paths, options)).live;
}

/**
 * Like `check`, but a path may be `live:REGION/INSTANCE_ID`, and `live: true` adds the service's view of the instances
 * in the other inputs. With neither, nothing reaches the network.
 */
export async function checkLive(paths: Paths, options?: LiveCheckOptions): Promise<Report> {
  return reportOf(await judgePathsLive(paths, options));
}

/** Like `checkLive`, with all that `formatReview` needs. */
export async function reviewLive(paths: Paths, options: LiveCheckOptions = {}): Promise<Review> {
  const { offline, live } = await judgeWithAndWithoutService(paths, options);
  // Each step of a rollout is judged as if the ones before it were applied, which the service's view would contradict.
  const withoutService = reviewOf(offline);
  const steps = (): readonly Step[] => {
    // The steps come from the files alone. They are not safe if they miss something, such as a group that only the service has.
    const missed = errorsFromService(offline, live).filter(({ rule }) => rule !== unreadMessages.id);
    return missed.length > 0 ? [] : withoutService.steps();
  };
  return { ...reviewOf(live), steps };
}
