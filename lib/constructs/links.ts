import type { PropsKind } from "../readers/lazy-modules";
import type { InstanceDeclaration, Naming, TopicDeclaration } from "../render/declarations";
import type { RocketMqAccount } from "./account";
import { assertProps, RocketMqError, type Place } from "./errors";
import { assertSameInstance } from "./member";
import type { ITopic } from "./topic";

interface Links<Topic, Account> {
  readonly topics?: readonly Topic[];
  readonly republishesTo?: readonly Topic[];
  readonly account?: Account;
}

/** Checks props as a manifest would spell them, and puts declarations where they hold constructs. */
export function linked<Props extends Links<ITopic, RocketMqAccount>>(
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
  const links = { topics: declarationsOf(props.topics), account: props.account?.declaration };
  const republishesTo = declarationsOf(props.republishesTo);
  const names = { topics: links.topics?.map(({ name }) => name), account: links.account?.name ?? props.account };
  assertProps(owner, kind, {
    ...props,
    ...names,
    ...(republishesTo && { republishesTo: republishesTo.map(({ name }) => name) }),
  });
  assertSameInstance(owner, instance, [
    ...(links.topics ?? []),
    ...(republishesTo ?? []),
    ...(links.account ? [links.account] : []),
  ]);
  return { ...props, ...links, republishesTo };
}
