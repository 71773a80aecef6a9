import type { Construct } from "constructs";
import { ACCOUNT } from "../model/resource-types";
import type { AccountDeclaration } from "../render/declarations";
import type { AccountSettings, Text } from "../render/props";
import { assertProps, namingOf } from "./validate-props";
import { assertSameInstance, Member, type KeyProps, type MemberProps } from "./member";
import type { IConsumerGroup, ITopic } from "./interfaces";

/** `password` is `{ variable: NAME }`, or a token such as a sensitive `TerraformVariable`'s `stringValue`. */
export interface AccountOptions extends AccountSettings<Text>, KeyProps {}

export interface RocketMqAccountProps extends AccountOptions, MemberProps {
  /** Its user name. Without one, the construct's id. */
  readonly username?: string;
}

/** A user of an instance. It may do nothing until it is granted something; its ACLs are in its own stack. */
export class RocketMqAccount extends Member {
  static readonly tfResourceType = ACCOUNT;
  /** @internal */
  declare readonly declaration: AccountDeclaration;

  constructor(scope: Construct, id: string, { instance, username = id, key, ...settings }: RocketMqAccountProps) {
    super(scope, id, (place, blueprint) => {
      assertProps(place, "account", settings);
      return blueprint.addAccount(instance.declaration, namingOf(place, username, key), settings);
    });
  }

  /** Its name as a reference, so that what uses it is applied after it. */
  get username(): string {
    return this.getStringAttribute("username");
  }

  /** Grants `Pub` on the topic. */
  grantPublish(topic: ITopic): this {
    assertSameInstance(this, this.declaration.instance, [topic.declaration]);
    this.declaration.publishes.push(topic.declaration);
    return this;
  }

  /** Grants `Sub` on the group and on each of its topics. */
  grantConsume(group: IConsumerGroup): this {
    assertSameInstance(this, this.declaration.instance, [group.declaration]);
    this.declaration.consumes.push(group.declaration);
    return this;
  }
}
