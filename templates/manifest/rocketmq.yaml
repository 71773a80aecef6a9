# yaml-language-server: $schema=node_modules/rocketmq-iac/schemas/manifest.schema.json
stack: messaging
provider:
  region: cn-hangzhou
instances:
  mq:
    spec: rmq.p2.4xlarge
    # Put in your own ids and contact group before the first deploy.
    vpcId: vpc-your-own
    vswitchIds: [vsw-your-own-a, vsw-your-own-b]
    alarms: { contactGroup: on-call }
    topics:
      # deadLetterQueue adds the topic DLQ-orders, and a group that reads it.
      orders: { deadLetterQueue: true }
    consumerGroups:
      billing:
        topics: [orders]
        maxRetryTimes: 5
        deadLetter: { topic: DLQ-orders }
