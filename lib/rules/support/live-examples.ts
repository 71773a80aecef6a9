/** A manifest that puts the given lines on the instance `rmq-1`, which the service has. */
export function onLiveInstance(inside: string, after = ""): string {
  return `existingInstances:
  mq:
    instanceId: rmq-1${inside.trimEnd()}\n${after}`;
}

export const WITH_DEAD_LETTER_QUEUE = onLiveInstance(`
    topics:
      orders: { deadLetterQueue: true }
    consumerGroups:
      billing: { topics: [orders], deadLetter: { topic: DLQ-orders } }`);

/** What the service reports when `WITH_DEAD_LETTER_QUEUE` is deployed. */
export function deadLetterQueueReport({ orders = 0, deadLetters = 0, retries = 16 }): string {
  return `topics: [orders, DLQ-orders]
groups:
  billing: { unread: { orders: ${orders} }, deadLetterTopic: DLQ-orders, maxRetryTimes: ${retries} }
  DLQ-orders-reader: { unread: { DLQ-orders: ${deadLetters} } }
`;
}
