# conftest's side of the comparison: four dead-letter checks over a plan, each through an index, so that it is linear.
package main

changes_of(kind) := [entry | some entry in input.resource_changes; entry.type == kind]

topic_changes := changes_of("alicloud_rocketmq_topic")

qualified(values, name) := concat(":", [values.instance_id, name])

message_types := {qualified(topic, topic.topic_name): topic.message_type |
	some entry in topic_changes
	topic := entry.change.after
}

doomed := {qualified(topic, topic.topic_name) |
	some entry in topic_changes
	"delete" in entry.change.actions
	topic := entry.change.before
}

default dead_letter_topic(_) := null

dead_letter_topic(values) := qualified(values, name) if {
	name := values.consume_retry_policy[0].dead_letter_target_topic
	not name in {"", null}
}

consumers := [consumer |
	some entry in changes_of("alicloud_rocketmq_consumer_group")
	consumer := {
		"address": entry.address,
		"survives": count({"delete"} & {action | some action in entry.change.actions}) == 0,
		"old": dead_letter_topic(entry.change.before),
		"new": dead_letter_topic(entry.change.after),
	}
]

deny contains concat(" ", [consumer.address, "sends dead letters to a topic of the wrong type"]) if {
	index := message_types
	some consumer in consumers
	index[consumer.new] in {"DELAY", "TRANSACTION"}
}

deny contains concat(" ", [consumer.address, "sends dead letters to a topic that does not exist"]) if {
	index := message_types
	some consumer in consumers
	consumer.new != null
	not index[consumer.new]
}

deny contains concat(" ", [consumer.address, "outlives its dead-letter topic"]) if {
	index := doomed
	some consumer in consumers
	consumer.survives
	index[consumer.old]
}

warn contains concat(" ", [consumer.address, "discards dead letters"]) if {
	some consumer in consumers
	consumer.survives
	consumer.new == null
}
