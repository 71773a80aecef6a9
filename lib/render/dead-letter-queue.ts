/** The vendor's recommended pattern for a topic: a dead-letter topic of its own, and a separate group to read it. */
export function deadLetterTopicName(sourceTopic: string): string {
  return `DLQ-${sourceTopic}`;
}

export function readerNameOf(deadLetterTopic: string): string {
  return `${deadLetterTopic}-reader`;
}

export const READER_DISCARD_REASON = "it reads dead letters, which are not dead-lettered again";
