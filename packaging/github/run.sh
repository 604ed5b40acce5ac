#!/usr/bin/env bash
# The body of action.yml. Inputs arrive in the environment, so none is ever read as shell code.
set -euo pipefail

packages=()
while read -r line; do
  [[ -z $line ]] || packages+=("$line")
done <<<"${INPUT_PACKAGE-}"

if ((${#packages[@]})); then
  # shellcheck source=scripts/packages.sh
  source "$GITHUB_ACTION_PATH/scripts/packages.sh"
  tool=$(mktemp -d -p "${RUNNER_TEMP-}")
  if [[ ${packages[0]} == *::* ]]; then
    conda_install "$tool" "${packages[@]}" || fail "a conda package needs conda, mamba or micromamba"
  else
    python3 -m venv "$tool" || fail "a wheel needs python3 with its module venv"
    "$tool/bin/pip" install -q "${packages[@]}" || fail "pip could not install ${packages[*]}"
  fi
  PATH=$tool/bin:$PATH
elif ! command -v cuda-lint >/dev/null; then
  "$GITHUB_ACTION_PATH/scripts/set-up"
  PATH=$GITHUB_ACTION_PATH/build/bin:$PATH
fi

words=(${INPUT_BASELINE:+"--baseline=$INPUT_BASELINE"} ${INPUT_DIFF:+"--diff=$INPUT_DIFF"})
while read -r line; do
  [[ -z $line ]] || words+=("$line")
done <<<"$INPUT_PATHS"$'\n'"$INPUT_OPTIONS"

status=0
if [[ -n $INPUT_SARIF ]]; then
  cuda-lint --quiet --format=sarif --output="$INPUT_SARIF" "${words[@]}" || status=$?
fi
# This repeats the run above from the cache. The worse status counts.
cuda-lint --format=github "${words[@]}" || status=$(($? > status ? $? : status))
exit "$status"
