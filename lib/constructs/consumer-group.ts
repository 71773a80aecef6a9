import type { Construct } from "constructs";
import { GROUP } from "../model/resource-types";
import type { GroupDeclaration } from "../render/declarations";
import type { GroupSettings } from "../render/props";
import type { RocketMqAccount } from "./account";
import type { DeadLetterPolicy } from "./dead-letter-policy";
import { namingOf } from "./validate-props";
import { RocketMqError } from "./errors";
import { linkedProps } from "./linked-props";
import { Member, type KeyProps, type MemberProps } from "./member";
import type { IConsumerGroup, ITopic } from "./interfaces";

export interface ConsumerGroupOptions extends GroupSettings<ITopic, RocketMqAccount>, KeyProps {
  /** What becomes of a message after its last retry. */
  readonly deadLetter: DeadLetterPolicy;
}

export interface RocketMqConsumerGroupProps extends ConsumerGroupOptions, MemberProps {
  /** Its name. Without one, the construct's id. Changing it makes a new group, with no offsets. */
  readonly consumerGroupId?: string;
}

export class RocketMqConsumerGroup extends Member implements IConsumerGroup {
  static readonly tfResourceType = GROUP;
  /** @internal */
  declare readonly declaration: GroupDeclaration;
  /** Its name as it was given. */
  readonly name: string;

  constructor(scope: Construct, id: string, props: RocketMqConsumerGroupProps) {
    const { instance, consumerGroupId = id, key, deadLetter, ...settings } = props;
    super(scope, id, (place, blueprint) => {
      if (!deadLetter?.declaration) {
        throw new RocketMqError(
          place,
          "deadLetter must be DeadLetterPolicy.toTopic(topic) or DeadLetterPolicy.discard(reason)",
        );
      }
      const naming = namingOf(place, consumerGroupId, key);
      return blueprint.addGroup(
        instance.declaration,
        naming,
        linkedProps(place, "group", instance.declaration, settings),
        deadLetter.declaration,
      );
    });
    this.name = consumerGroupId;
  }

  /** Its name as a reference, so that what uses it is applied after it. */
  get consumerGroupId(): string {
    return this.getStringAttribute("consumer_group_id");
  }

  /** Lets the account consume as this group, from this group's topics. */
  grantConsume(account: RocketMqAccount): void {
    account.grantConsume(this);
  }
}
