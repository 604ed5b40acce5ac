- id: cuda-lint
  name: cuda-lint
  description: Finds misuse of CUDA. Needs cuda-lint on PATH.
  entry: cuda-lint --allow-empty
  language: system
  files: \.(cu|cuh|c|cc|cpp|cxx|h|hpp)$
  require_serial: true
