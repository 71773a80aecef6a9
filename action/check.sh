#!/usr/bin/env bash
# Compares the working tree with a base commit, annotates lines and writes the job summary. action.yml sets the inputs.
set -euo pipefail

cli="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/dist/cli.js"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT

fail() {
  echo "::error title=rocketmq-iac::$1"
  exit 2
}

base="${INPUT_BASE:-}"
[[ $base =~ ^0*$ ]] && fail "There is no base commit. Run this on pull_request, or set the input 'base'."
if ! git cat-file -e "$base^{commit}" 2>/dev/null; then
  git fetch --quiet --no-tags --depth=1 origin -- "$base" 2>/dev/null ||
    fail "The base commit is not in this clone and could not be fetched. Check out with fetch-depth: 0."
  base="$(git rev-parse FETCH_HEAD)"
fi

# Prints the command that synthesizes the app in a folder, or nothing if there is no app.
synth_command() {
  if [[ -n ${INPUT_SYNTH:-} ]]; then
    if [[ -f $1/package.json || -f $1/cdktf.json ]]; then echo "$INPUT_SYNTH"; fi
  elif [[ -f $1/cdktf.json ]]; then
    (cd "$1" && node -p 'require("./cdktf.json").app')
  fi
}

# Synthesizes as the CDKTF CLI would, but compares with no state. Findings do not stop it: the check reports them.
synthesize() {
  local folder=$1 command=$2 side=$3
  rm -f "$folder/$output/manifest.json"
  echo "::group::Synthesize $side"
  (
    cd "$folder"
    export ROCKETMQ_IAC_BASELINE=none CDKTF_OUTDIR="$output" CDKTF_CONTINUE_SYNTH_ON_ERROR_ANNOTATIONS=true
    if [[ -f cdktf.json ]]; then
      CDKTF_CONTEXT_JSON="$(node -p 'JSON.stringify(require("./cdktf.json").context ?? {})')"
      export CDKTF_CONTEXT_JSON
    fi
    bash -c "${INPUT_INSTALL:-}" && bash -c "$command"
  ) || true
  echo "::endgroup::"
  [[ -f $folder/$output/manifest.json ]] || fail "The $side could not be synthesized; its log is in the group above."
}

mapfile -t paths < <(grep -v '^[[:space:]]*$' <<<"${INPUT_PATH:-}" || true)
output="${paths[0]:-cdktf.out}"
old="$scratch/base/$(git rev-parse --show-prefix)"
mkdir -p "$old"
GIT_INDEX_FILE="$scratch/index" git -C "$(git rev-parse --show-toplevel)" --work-tree="$scratch/base" checkout --quiet "$base" -- :/ 2>/dev/null || true

head_command="$(synth_command .)"
base_command="$(synth_command "$old")"
if [[ $output =~ \.(ya?ml|json)$ || -z $head_command$base_command ]]; then
  arguments=(--against "git:$base" -- "${paths[@]:-rocketmq.yaml}")
else
  arguments=(-- "$output")
  if [[ -n $head_command ]]; then
    synthesize . "$head_command" head
  else
    # The app is deleted, and with it every stack.
    mkdir -p "$scratch/nothing/stacks"
    echo '{ "stacks": {} }' >"$scratch/nothing/manifest.json"
    arguments=(-- "$scratch/nothing")
  fi
  if [[ -n $base_command ]]; then
    synthesize "$old" "$base_command" base
    arguments=(--against "$old/$output" "${arguments[@]}")
  fi
fi
[[ ${INPUT_ALLOW_DESTROY:-} == true ]] && arguments=(--allow-destroy "${arguments[@]}")

status=0
node "$cli" check --format github "${arguments[@]}" || status=$?
((status < 2)) || fail "The change could not be checked; the cause is in the log."
node "$cli" check --format markdown "${arguments[@]}" >>"${GITHUB_STEP_SUMMARY:-/dev/null}" || true
exit "$status"
