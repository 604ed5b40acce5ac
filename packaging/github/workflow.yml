# Copy to .github/workflows/cuda-lint.yml, and set the variable CUDA_LINT_REPOSITORY to the
# owner/name under which you keep cuda-lint.
name: cuda-lint
on: [push, pull_request]
permissions:
  contents: read
  security-events: write
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          path: project
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.CUDA_LINT_REPOSITORY }}
          path: cuda-lint
      - uses: ./cuda-lint
        with:
          paths: project
          baseline: project/cuda-lint-baseline.json
          sarif: cuda-lint.sarif
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: cuda-lint.sarif
          checkout_path: project
