# Copy into .gitlab-ci.yml, and set the variable CUDA_LINT_URL to where you keep cuda-lint.
# To skip the build, set CUDA_LINT_PACKAGE to a wheel's path or URL, or to CHANNEL::cuda-lint.
cuda-lint:
  image: condaforge/miniforge3
  variables:
    GIT_DEPTH: 0
  cache:
    paths: [.cuda-lint-cache]
  before_script:
    - |
      tool=$(mktemp -d)/cuda-lint
      if [ -n "${CUDA_LINT_PACKAGE-}" ]; then
        command -v g++ || { apt-get update -qq; apt-get install -y -qq --no-install-recommends g++; }
        case $CUDA_LINT_PACKAGE in
          *::*) conda create -q -y -p "$tool" --override-channels -c conda-forge "$CUDA_LINT_PACKAGE" ;;
          *) python3 -m venv "$tool"; "$tool/bin/pip" install -q "$CUDA_LINT_PACKAGE" ;;
        esac
        PATH=$tool/bin:$PATH
      elif ! command -v cuda-lint; then
        git clone --depth=1 "$CUDA_LINT_URL" "$tool"
        "$tool/scripts/set-up"
        PATH=$tool/build/bin:$PATH
      fi
  script:
    - cuda-lint . --baseline=cuda-lint-baseline.json --cache-dir=.cuda-lint-cache --quiet --format=gitlab -o code-quality.json || status=$?
    - cuda-lint . --baseline=cuda-lint-baseline.json --cache-dir=.cuda-lint-cache
    - exit "${status:-0}"
  artifacts:
    when: always
    reports:
      codequality: code-quality.json
