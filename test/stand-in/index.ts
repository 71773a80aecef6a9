import type { Files } from "../support/write-files";
import { StandIn } from "./harness";

export { ENGINES, type Engine, type Result, type StandIn } from "./harness";

const started: StandIn[] = [];
afterAll(() => started.forEach((each) => each.stop()));

/** A stand-in with these files in its folder. It stops when the tests of this file are done. */
export async function standIn(files?: Files): Promise<StandIn> {
  const fresh = await StandIn.start(files);
  started.push(fresh);
  return fresh;
}
