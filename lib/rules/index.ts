import type { Need, Rule, RuleHelp } from "../model/rule";
import { accessMissing } from "./access-missing";
import { addressChanged } from "./address-changed";
import { backlogGrowth } from "./backlog-growth";
import { capacityExceeded } from "./capacity-exceeded";
import { consumerLagging } from "./consumer-lagging";
import { dataLoss } from "./data-loss";
import { deadLetterChain } from "./dead-letter-chain";
import { deadLetterDiscarded } from "./dead-letter-discarded";
import { deadLetterLoop } from "./dead-letter-loop";
import { deadLetterOrigin } from "./dead-letter-origin";
import { deadLetterOtherInstance } from "./dead-letter-other-instance";
import { deadLetterSharedConsumer } from "./dead-letter-shared-consumer";
import { deadLetterToSource } from "./dead-letter-to-source";
import { deadLetterTopicMissing } from "./dead-letter-topic-missing";
import { deadLetterTopicType } from "./dead-letter-topic-type";
import { deadLetterUnmonitored } from "./dead-letter-unmonitored";
import { deadLetterUnordered } from "./dead-letter-unordered";
import { deadLetterUnread } from "./dead-letter-unread";
import { deadLettersWaiting } from "./dead-letters-waiting";
import { deletionOrder } from "./deletion-order";
import { deliveryOrderChanged } from "./delivery-order-changed";
import { drift } from "./drift";
import { duplicateResource } from "./duplicate-resource";
import { factUnused } from "./fact-unused";
import { invalidValue } from "./invalid-value";
import { protectedResource } from "./protected-resource";
import { quotaExceeded } from "./quota-exceeded";
import { retryCountOmitted } from "./retry-count-omitted";
import { retryOutlivesRetention } from "./retry-outlives-retention";
import { retryPolicyMismatch } from "./retry-policy-mismatch";
import { sendDeadline } from "./send-deadline";
import { sendDuplicates } from "./send-duplicates";
import { sendNoFallback } from "./send-no-fallback";
import { sendThrottlingUnhandled } from "./send-throttling-unhandled";
import { unreadMessages } from "./unread-messages";
import { waiverUnused } from "./waiver-unused";

export const RULES: readonly Rule[] = [
  invalidValue,
  duplicateResource,
  deadLetterTopicType,
  deadLetterToSource,
  deadLetterTopicMissing,
  deadLetterOtherInstance,
  deadLetterLoop,
  deadLetterSharedConsumer,
  deadLetterUnordered,
  deadLetterChain,
  deadLetterDiscarded,
  deadLetterUnread,
  deadLetterOrigin,
  deadLetterUnmonitored,
  retryCountOmitted,
  retryPolicyMismatch,
  retryOutlivesRetention,
  deletionOrder,
  dataLoss,
  addressChanged,
  protectedResource,
  deliveryOrderChanged,
  sendDeadline,
  sendThrottlingUnhandled,
  sendNoFallback,
  sendDuplicates,
  capacityExceeded,
  backlogGrowth,
  quotaExceeded,
  accessMissing,
  unreadMessages,
  deadLettersWaiting,
  consumerLagging,
  drift,
  factUnused,
];

export const RULE_HELP: readonly RuleHelp[] = [...RULES, waiverUnused];

/** The ids of our rules that have this need. */
export function rulesThatNeed(need: Need): string[] {
  return RULES.filter((rule) => rule.needs === need).map((rule) => rule.id);
}
