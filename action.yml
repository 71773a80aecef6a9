name: rocketmq-iac
description: Refuses a pull request whose RocketMQ change cannot be applied or loses messages. It needs no cloud credentials.
branding:
  icon: shield
  color: orange

inputs:
  path:
    description: What to check, one path a line. By default cdktf.out for a CDKTF app, and otherwise rocketmq.yaml.
    default: ""
  synth:
    description: The command that synthesizes the app, run for head and base. By default the "app" of cdktf.json, if there is one.
    default: ""
  install:
    description: The command that installs the app's packages before each synthesis.
    default: npm ci
  base:
    description: The commit to compare with.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
  working-directory:
    description: The folder of the app or manifest, inside the repository.
    default: .
  allow-destroy:
    description: Accept the removal of a whole stack.
    default: "false"

runs:
  using: composite
  steps:
    - name: Build rocketmq-iac
      shell: bash
      working-directory: ${{ github.action_path }}
      run: test -f dist/cli.js || npm ci --no-audit --no-fund
    - name: Check the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_SYNTH: ${{ inputs.synth }}
        INPUT_INSTALL: ${{ inputs.install }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_ALLOW_DESTROY: ${{ inputs.allow-destroy }}
      run: bash "$GITHUB_ACTION_PATH/action/check.sh"
