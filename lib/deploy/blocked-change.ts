import type { Judgement } from "../check/judge";
import { stuckGroupsOf } from "../rollout/find-edits";
import { shellWord } from "../support/shell-word";
import { adviceOnObstacles } from "../rollout/obstacle-advice";
import { blockingErrors, obstaclesOf } from "../rollout/obstacles";
import { unique } from "../support/collections";
import { Refusal } from "./errors";

/** For a change that no order of steps makes safe. */
export function refusalOf(judgement: Judgement): Refusal {
  const obstacles = obstaclesOf(judgement);
  const errors = obstacles.length > 0 ? obstacles : blockingErrors(judgement);
  const leftOut = stuckGroupsOf(judgement.change).flatMap(({ stack }) => (stack?.kind === "state" ? stack.name : []));
  const options = unique(leftOut).map((name) => `--stack ${shellWord(name)}`);
  const advice =
    options.length > 0
      ? `A group in another stack is in the way. Change it there, and deploy that stack too: add ${options.join(" ")}.`
      : adviceOnObstacles(judgement, errors);
  return new Refusal(advice, errors);
}
