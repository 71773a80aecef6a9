import type { Fault } from "./faults";

// From the vendor's page "Usage limits", except where a comment says otherwise.
export const LONGEST_NAME = 60;
const LONGEST_SERVERLESS_NAME = 128;
const LONGEST_REMARK = 128;

// prettier-ignore
const RESERVED_TOPICS = new Set([
  "TBW102", "BenchmarkTest", "SELF_TEST_TOPIC", "OFFSET_MOVED_EVENT", "SCHEDULE_TOPIC_XXXX",
  "RMQ_SYS_TRANS_HALF_TOPIC", "RMQ_SYS_TRACE_TOPIC", "RMQ_SYS_TRANS_OP_HALF_TOPIC",
]);
const RESERVED_TOPIC_AFFIX = /^(?:rmq_sys_|%RETRY%|%DLQ%|rocketmq-broker-|rocketmq-proxy-)|_REPLY_TOPIC$/;

// prettier-ignore
const RESERVED_GROUPS = new Set([
  "DEFAULT_CONSUMER", "DEFAULT_PRODUCER", "TOOLS_CONSUMER", "FILTERSRV_CONSUMER", "__MONITOR_CONSUMER",
  "CLIENT_INNER_PRODUCER", "SELF_TEST_P_GROUP", "SELF_TEST_C_GROUP", "CID_ONS-HTTP-PROXY", "CID_ONSAPI_PERMISSION",
  "CID_ONSAPI_OWNER", "CID_ONSAPI_PULL", "CID_RMQ_SYS_TRANS",
]);
/** Reserved by Apache RocketMQ; not confirmed for the service. */
const RESERVED_GROUP_PREFIX = /^(?:CID_RMQ_SYS_|CID_HOUSEKEEPING)/;

type Complaint = Omit<Fault, "path"> | undefined;

export function couldBeAName(name: string): boolean {
  return /^[\w%-]+$/.test(name);
}

function reserved(how: string): Complaint {
  return { complaint: `but the service reserves ${how}`, help: "choose another name" };
}

function spellingFault(name: string, isServerless: boolean | undefined): Complaint {
  const help = "use only letters, digits, _ and -";
  if (!couldBeAName(name)) return { complaint: "but a name may have only letters, digits, _ and -", help };
  const longest = isServerless === false ? LONGEST_NAME : LONGEST_SERVERLESS_NAME;
  if (name.length > longest) {
    return { complaint: `which has ${name.length} characters, but the service allows ${longest}`, help: "shorten it" };
  }
  if (!name.includes("%")) return undefined;
  return {
    complaint: "and the vendor's limits page does not allow %, though the provider does",
    help,
    severity: "warning",
  };
}

export function topicNameFault(name: string, isServerless: boolean | undefined): Complaint {
  if (RESERVED_TOPICS.has(name)) return reserved("that name");
  const affix = RESERVED_TOPIC_AFFIX.exec(name);
  return affix
    ? reserved(`names that ${affix[0] === "_REPLY_TOPIC" ? "end" : "begin"} with ${affix[0]}`)
    : spellingFault(name, isServerless);
}

export function groupNameFault(name: string, isServerless: boolean | undefined): Complaint {
  if (RESERVED_GROUPS.has(name)) return reserved("that name");
  const prefix = RESERVED_GROUP_PREFIX.exec(name)?.[0];
  const complaint = `and Apache RocketMQ reserves names that begin with ${prefix}`;
  return (
    spellingFault(name, isServerless) ??
    (prefix ? { complaint, help: "choose another name", severity: "warning" } : undefined)
  );
}

/** The provider's own check, and the length from the vendor's ROS package. */
export function topicRemarkFault(remark: string): Complaint {
  if (!/^[\u4E00-\u9FA5\w]+$/.test(remark)) {
    return {
      complaint: "but the provider takes only letters, digits, _ and Chinese characters",
      help: "write _ in place of spaces and hyphens",
      isProviderOnly: true,
    };
  }
  if (remark.length <= LONGEST_REMARK) return undefined;
  return {
    complaint: `and the vendor's tools allow ${LONGEST_REMARK} characters`,
    help: "shorten it",
    severity: "warning",
  };
}

/** From the vendor's ROS package. */
export function usernameFault(username: string): Complaint {
  if (/^[\w-]{3,64}$/.test(username)) return undefined;
  return { complaint: "but must be 3 to 64 letters, digits, _ and -", help: "choose another name" };
}

/** The vendor's pages disagree, and hyphens work in the provider's tests. */
export function instanceNameFault(name: string): Complaint {
  if (/^[\u4E00-\u9FA5\w-]{0,128}$/.test(name)) return undefined;
  const complaint = "and the vendor allows up to 128 letters, digits, _ and Chinese characters";
  return { complaint, help: "the service may refuse it; choose another name", severity: "warning" };
}
