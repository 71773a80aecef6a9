import { LONGEST_SECONDS, type Measurement } from "./measure";

/** The first row is the head. */
export type Table = string[][];

export const shown = ({ seconds, megabytes }: Measurement) =>
  seconds >= LONGEST_SECONDS ? `over ${LONGEST_SECONDS} s` : `${seconds.toPrecision(3)} s, ${Math.round(megabytes)} MB`;
export const times = (ratio: number) => `${ratio.toPrecision(3)}×`;
export const count = (size: number) => size.toLocaleString("en-US");

/** The cells "Faster" and "Goal", for our time against a peer's. */
export function againstGoal(ours: { seconds: number }, peer: { seconds: number }, goal?: number) {
  const ratio = peer.seconds / ours.seconds;
  if (goal === undefined) return [times(ratio), "none"];
  return [times(ratio), `${Number(goal.toFixed(2))}×: ${ratio >= goal ? "met" : "**missed**"}`];
}
