import { hasFailed, type Answer, type LiveGroup } from "../model/live";
import { byName } from "../support/collections";
import { InputError } from "../support/input-error";
import { Caller } from "./caller";
import { connect } from "./connect";
import { ControlApi } from "./control-api";
import type { AccountData, AclData, GroupData, InstanceData, Named, TopicData } from "./control-api";
import type { InstanceLocation } from "./location";
import { DEFAULT_CALL_SETTINGS, type ReadOptions } from "./options";

export interface Access {
  readonly accounts: readonly Named<AccountData>[];
  readonly acls: readonly Named<AclData>[];
}

/** All that was read about one instance, as plain data. */
export interface Snapshot {
  readonly location: InstanceLocation;
  readonly instance: InstanceData;
  readonly topics: readonly Named<TopicData>[];
  readonly groups: readonly (GroupData & LiveGroup)[];
  /** Undefined when it was not asked for. */
  readonly access: Answer<Access> | undefined;
}

/** Without the instance and its two lists, no rule can run. */
function orStop<T>({ label }: InstanceLocation, answer: Answer<T>): T {
  if (hasFailed(answer)) throw new InputError(label, `the instance could not be read: ${answer.failure}`);
  return answer;
}

async function readGroup(api: ControlApi, name: string, topicNames: ReadonlySet<string>): Promise<LiveGroup> {
  const [policy, subscribed, backlogs] = await Promise.all([
    api.policyOf(name),
    api.subscriptionsOf(name),
    api.backlogsOf(name),
  ]);
  // A subscription may be to a retry topic of the broker's own, or to a topic that is gone.
  const topics = hasFailed(subscribed) ? subscribed : subscribed.filter((topic) => topicNames.has(topic));
  return { name, policy, topics, backlogs };
}

/** The instance's built-in account belongs to the service, and Terraform does not manage it. */
async function readAccess(api: ControlApi): Promise<Answer<Access>> {
  const [allAccounts, acls] = await Promise.all([api.accounts(), api.acls()]);
  if (hasFailed(allAccounts)) return allAccounts;
  if (hasFailed(acls)) return acls;
  const accounts = allAccounts.filter(({ accountType }) => accountType !== "DEFAULT").sort(byName);
  const names = new Set(accounts.map(({ name }) => name));
  return { accounts, acls: acls.filter(({ username = "" }) => names.has(username)).sort(byName) };
}

/** Reads an instance with its topics and groups and, if `withAccess`, its accounts and ACLs. */
export async function readInstance(
  location: InstanceLocation,
  withAccess: boolean,
  { onProgress, ...overrides }: ReadOptions = {},
): Promise<Snapshot> {
  const settings = { ...DEFAULT_CALL_SETTINGS, ...overrides };
  const api = new ControlApi(await connect(location, settings.timeoutMs), new Caller(settings), location.id);
  const instance = orStop(location, await api.instance());
  const [topicList, groupList, access] = await Promise.all([
    api.topics(),
    api.groups(),
    withAccess ? readAccess(api) : undefined,
  ]);
  const topics = orStop(location, topicList).sort(byName);
  const listed = orStop(location, groupList).sort(byName);
  const topicNames = new Set(topics.map(({ name }) => name));
  let done = 0;
  const groups = await Promise.all(
    listed.map(async (group) => {
      const details = await readGroup(api, group.name, topicNames);
      onProgress?.({ label: location.label, done: ++done, total: listed.length });
      return { ...group, ...details };
    }),
  );
  return { location, instance, topics, groups, access };
}
