import { check } from "../../lib/validator";
import { ENGINES, type Engine } from "../stand-in/harness";
import { compare, type Verdict } from "./comparison";
import { MODES, pathsOf, showsWholeChange, type Mode } from "./modes";
import { truthOf, type Truth } from "./oracle/truth";
import { readObservation, type StoredCase } from "./stored-case";

export interface Check extends Verdict {
  mode: string;
  /** The arguments with which `rocketmq-iac check` does the same. */
  command: string;
}

/** A stored change on one engine that accepted it. */
export interface Trial {
  seed: number;
  engine: Engine;
  safety: Truth["safety"];
  /** What the service refused in the one apply that was run. */
  refusals: string[];
  checks: Check[];
}

export function checkCase(stored: StoredCase, modes = MODES): Trial[] {
  const accepted = ENGINES.flatMap((engine) => {
    const observation = readObservation(stored, engine);
    return observation ? [{ engine, truth: truthOf(observation), refusals: observation.refusals }] : [];
  });
  return accepted.map(({ engine, truth, refusals }) => {
    const otherEngine = accepted.find((other) => other.engine !== engine)?.truth;
    const checkIn = (mode: Mode): Check => {
      const { input, against } = pathsOf(mode, stored, engine);
      const labels = { mode: mode.name, command: [input, ...against].join(" --against ") };
      try {
        return { ...labels, ...compare(truth, otherEngine, check([input], { against }), mode) };
      } catch (error) {
        return { ...labels, outcome: "could not be checked", detail: String(error) };
      }
    };
    const checks = modes.filter((mode) => showsWholeChange(mode, stored)).map(checkIn);
    return { seed: stored.seed, engine, safety: truth.safety, refusals, checks };
  });
}
