# Settings for rocketmq-iac. Every key may be left out.

# Report every warning as an error.
failOnWarnings: false

# Another severity for a rule: error, warning, note or "off". `rocketmq-iac explain` lists the rules.
# rules:
#   dead-letter-unmonitored: warning

# Findings that you accept, each with a reason.
# waivers:
#   - { rule: dead-letter-unread, resource: DLQ-orders, reason: a connector exports it }

# Losses of data that you intend. A data-loss finding prints the line to put here.
# approvals:
#   - { resource: DLQ-orders, loss: deletion, reason: it is drained }
