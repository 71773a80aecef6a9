name: rocketmq-iac
description: Refuses a pull request whose RocketMQ change cannot be applied or loses messages. It needs no cloud credentials.
branding:
  icon: shield
  color: orange

inputs:
  path:
    description: The apps, manifests or Terraform folders to check, one a line. By default all that are found in the working directory and below it.
    default: ""
  synth:
    description: The command that runs an app, for head and base. By default the "app" of its cdktf.json.
    default: ""
  install:
    description: The command that installs the app's packages before each synthesis.
    default: npm ci
  base:
    description: The commit to compare with. By default the base of the pull request.
    default: ""
  working-directory:
    description: The folder to run in, inside the repository.
    default: .
  allow-destroy:
    description: Accept the removal of a whole stack.
    default: "false"
  only-new:
    description: Hide the warnings and notes that the base already had.
    default: "false"
  first-deploy:
    description: A stack that is new, where a renamed stack would look the same.
    default: ""

runs:
  using: composite
  steps:
    - name: Build rocketmq-iac
      shell: bash
      working-directory: ${{ github.action_path }}
      run: test -f dist/cli.js || (npm ci --omit=dev --omit=peer --ignore-scripts --no-audit --no-fund && npm run build -- --no-types)
    - name: Check the change
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PATHS: ${{ inputs.path }}
        SYNTH: ${{ inputs.synth }}
        INSTALL: ${{ inputs.install }}
        BASE: ${{ inputs.base }}
        FIRST_DEPLOY: ${{ inputs.first-deploy }}
        ALLOW_DESTROY: ${{ inputs.allow-destroy == 'true' && '--allow-destroy' || '' }}
        ONLY_NEW: ${{ inputs.only-new == 'true' && '--only-new' || '' }}
      # The first line splits PATHS at line breaks only, and takes no "*" in it for a pattern.
      run: |
        set -f; IFS=$'\r\n'
        node "$GITHUB_ACTION_PATH/dist/cli.js" pull-request --base "$BASE" --synth "$SYNTH" --install "$INSTALL" \
          ${FIRST_DEPLOY:+"--first-deploy=$FIRST_DEPLOY"} $ALLOW_DESTROY $ONLY_NEW \
          --report github=- --report "markdown=$GITHUB_STEP_SUMMARY" -- $PATHS
