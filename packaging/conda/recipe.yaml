# The conda package, for rattler-build. See docs/install.md.
context:
  version: 0.1.0

package:
  name: cuda-lint
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    env:
      MORE_CMAKE_ARGS: ${{ env.get("CMAKE_ARGS", default="") }}
    content:
      - cmake -S . -B build-conda -G Ninja $CMAKE_ARGS -DBUILD_TESTING=OFF
        -DCUDA_LINT_CLANG=bin/clang $MORE_CMAKE_ARGS
      - cmake --build build-conda --parallel "$CPU_COUNT"
      - cmake --install build-conda --component Unspecified --strip

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.22
    - ninja
  host:
    - clangdev 22.1.*
    - llvmdev 22.1.*
    - libclang-cpp22.1
    - libllvm22
  run:
    # For stddef.h and Clang's other built-in headers.
    - clang-22
    - cuda-version >=12,<14
    - cuda-cudart-dev_${{ target_platform }}
    - cuda-crt-dev_${{ target_platform }}
    - cuda-cccl_${{ target_platform }}

tests:
  - requirements:
      run: [gxx]
    files:
      source: [docs/example.cu]
    script:
      - cuda-lint --version | grep -F "cuda-lint ${{ version }} "
      - cuda-lint --explain cuda-memcpy-on-symbol | grep -F cudaMemcpyToSymbol
      - cuda-lint --no-cache docs/example.cu >findings || test $? = 1
      - grep -F '[cuda-memcpy-on-symbol]' findings

about:
  summary: Static analyser for CUDA source
  description: Finds misuse of CUDA that compiles cleanly and then corrupts data or crashes.
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE
