// Why something is not checked, where several rules have the same cause. Reports print each sentence once.

export const TOPICS_NOT_DECLARED =
  "a group's topics are not declared; list them in its props, in a rocketmq-iac comment or in .rocketmq-iac.yaml";

export const TARGET_NAME_UNKNOWN = "the name of a dead-letter topic is not known before apply";
