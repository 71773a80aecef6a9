import type { Fix } from "../model/fix";
import type { Subject } from "../model/topology";

/** A fix, with the subject of the finding that it removes. */
export interface Proposal extends Omit<Fix, "region"> {
  readonly subject: Subject;
}
