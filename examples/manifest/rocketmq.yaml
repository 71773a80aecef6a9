# yaml-language-server: $schema=../../schemas/manifest.schema.json
stack: shop
provider:
  region: cn-hangzhou

instances:
  mq:
    spec: rmq.p2.10xlarge
    vpcId: vpc-bp1example
    vswitchIds: [vsw-bp1example1, vsw-bp1example2]
    aclTypes: [default, apache_acl]
    defaultVpcAuthFree: false
    alarms: { contactGroup: shop-on-call, consumerLag: 5000 }
    outputs: true

    topics:
      orders: { messageType: FIFO, deadLetterQueue: true }
      emails: { setsOriginalTopic: true }
      reminders: { messageType: DELAY, setsOriginalTopic: true }
      undelivered: {}

    consumerGroups:
      billing:
        topics: [orders]
        maxRetryTimes: 5
        deadLetter: { topic: DLQ-orders }
        readRate: 400
        idempotencyKey: orderId
        account: billing
      shipping:
        topics: [orders]
        deadLetter: { topic: DLQ-orders }
        idempotencyKey: orderId
      notifier:
        topics: [emails, reminders]
        deadLetter: { topic: undelivered }
        idempotencyKey: notificationId
      support-desk:
        topics: [undelivered]
        deadLetter: { discard: opens a ticket }

    producers:
      checkout:
        topics: [orders]
        client: grpc-java
        retries: 2
        timeoutMs: 1000
        deadlineMs: 8000
        peakRate: 300
        messageBytes: 2048
        fallback: outbox table
        account: checkout
      campaigns:
        topics: [emails, reminders]
        client: remoting
        mode: async
        peakRate: 200
        backsOff: true
        fallback: the next run sends it

    accounts:
      checkout:
        password: { variable: checkout_password }
        grantPublish: [orders]
      billing:
        password: { variable: billing_password }
        grantConsume: [billing]
