/** The vendor's recommended pattern for a topic: a dead-letter topic of its own, and a separate group to read it. */
export function deadLetterQueueOf(topic: string): { topic: string; reader: string; readerDiscards: string } {
  return {
    topic: `DLQ-${topic}`,
    reader: `DLQ-${topic}-reader`,
    readerDiscards: "it reads dead letters, which are not dead-lettered again",
  };
}
