import type { DeadLetter } from "../render/declarations";
import type { ITopic } from "./interfaces";

/** The message types that can take dead letters. */
export type DeadLetterType = "NORMAL" | "FIFO";

/** What becomes of a message that still fails after a group's last retry. Every group must choose. */
export class DeadLetterPolicy {
  readonly #declaration: DeadLetter;

  private constructor(declaration: DeadLetter) {
    this.#declaration = declaration;
  }

  /** @internal */
  get declaration(): DeadLetter {
    return this.#declaration;
  }

  /** It goes to this topic, which must be on the group's instance and must not be one that the group consumes. */
  static toTopic(topic: ITopic<DeadLetterType>): DeadLetterPolicy {
    if (!topic?.declaration)
      throw new TypeError("DeadLetterPolicy.toTopic takes a topic; for a bare name, use instance.existingTopic(name)");
    return new DeadLetterPolicy({ topic: topic.declaration });
  }

  /** It is lost, for the reason given. */
  static discard(reason: string): DeadLetterPolicy {
    if (!reason?.trim()) throw new TypeError("DeadLetterPolicy.discard needs the reason why messages may be lost");
    return new DeadLetterPolicy({ discard: reason });
  }
}
