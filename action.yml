name: cuda-lint
description: Finds misuse of CUDA, and annotates the pull request.
inputs:
  paths:
    description: Files and folders, one a line.
    default: .
  options:
    description: More options for cuda-lint, one a line.
    default: ''
  baseline:
    description: A baseline file, whose findings are hidden.
    default: ''
  diff:
    description: Report only what the changes since this ref cause or touch.
    default: ''
  sarif:
    description: Also write a SARIF report to this file.
    default: ''
  package:
    description: >-
      Install this in place of building: a wheel's path or URL, or CHANNEL::cuda-lint for conda.
      Further lines name more packages, such as those with a library's headers.
    default: ''
runs:
  using: composite
  steps:
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/packaging/github/run.sh"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_DIFF: ${{ inputs.diff }}
        INPUT_SARIF: ${{ inputs.sarif }}
        INPUT_PACKAGE: ${{ inputs.package }}
