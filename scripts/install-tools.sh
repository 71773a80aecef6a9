#!/usr/bin/env bash
# Installs into .tools the programs that the end-to-end tests need, which `npm ci` leaves out. Name more conda-forge
# packages as arguments: the benchmark needs `conftest time trivy tflint`.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! -x .tools/bin/terragrunt || $# -gt 0 ]]; then
  command -v micromamba >/dev/null || {
    echo "This needs micromamba: https://mamba.readthedocs.io" >&2
    exit 1
  }
  action=create
  [[ -d .tools/conda-meta ]] && action=install
  micromamba "$action" --yes --quiet --prefix "$PWD/.tools" --channel conda-forge \
    terraform opentofu terragrunt actionlint graphviz "$@"
fi
if [[ ! -x .tools/bin/cdktf ]]; then
  npm install --prefix .tools/cdktf-cli --no-audit --no-fund cdktf-cli@0.21.0
  ln -sf ../cdktf-cli/node_modules/.bin/cdktf .tools/bin/cdktf
fi
