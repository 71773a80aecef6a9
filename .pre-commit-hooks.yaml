- id: rocketmq-iac
  name: rocketmq-iac
  description: Refuses a commit whose RocketMQ change cannot be applied or loses messages.
  language: node
  entry: rocketmq-iac check --against git:HEAD
  pass_filenames: false
  # pre-commit gives a hook no deleted file, so a filter on file names would miss a deletion.
  always_run: true
