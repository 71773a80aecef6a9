import { extended, namesOf } from "../support/collections";
import type { InstanceDeclaration, Naming, TopicDeclaration } from "../render/declarations";
import type { PropsKind } from "../render/props";
import type { RocketMqAccount } from "./account";
import { assertProps } from "./validate-props";
import { RocketMqError, type Place } from "./errors";
import { assertSameInstance } from "./member";
import type { ITopic } from "./interfaces";

interface Links<Topic, Account> {
  readonly topics?: readonly Topic[];
  readonly republishesTo?: readonly Topic[];
  readonly account?: Account;
}

/** Checks props as a manifest would write them, and puts declarations where they hold constructs. */
export function linkedProps<Props extends Links<ITopic, RocketMqAccount>>(
  owner: Place,
  kind: PropsKind,
  instance: InstanceDeclaration,
  props: Props,
): Omit<Props, keyof Links<never, never>> & Links<TopicDeclaration, Naming> {
  const declarationsOf = (list: readonly ITopic[] | undefined): TopicDeclaration[] | undefined =>
    list?.map((topic) => {
      if (topic?.declaration) return topic.declaration;
      throw new RocketMqError(owner, "it takes topics, not names; for a bare name, use instance.existingTopic(name)");
    });
  const topics = declarationsOf(props.topics);
  const republishesTo = declarationsOf(props.republishesTo);
  const account = props.account?.declaration;
  const asNames = { topics: namesOf(topics), account: account?.name ?? props.account };
  assertProps(
    owner,
    kind,
    extended(props, republishesTo ? { ...asNames, republishesTo: namesOf(republishesTo) } : asNames),
  );
  for (const members of [topics, republishesTo, account && [account]]) assertSameInstance(owner, instance, members);
  return extended(props, { topics, republishesTo, account });
}
