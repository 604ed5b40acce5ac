# Finds Clang 22 and sets the flags that every target shares.

option(CUDA_LINT_WERROR "Treat compiler warnings as errors" OFF)
option(CUDA_LINT_SANITIZE "Build with ASan, UBSan and assertions" OFF)

find_package(LLVM 22.1 CONFIG HINTS /usr/lib/llvm-22)
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "Building cuda-lint needs the development files of LLVM and Clang 22. "
                      "scripts/set-up installs them; see docs/install.md.")
endif()
find_library(CLANG_CPP_LIBRARY clang-cpp
             PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
find_library(CLANG_TIDY_LIBRARY clangTidy
             PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

set(SANITIZERS -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
if(CUDA_LINT_SANITIZE)
  add_compile_options(${SANITIZERS} -gline-tables-only)
  add_link_options(${SANITIZERS})
elseif(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O1 -DNDEBUG)
endif()
add_compile_options(-Wall -Wextra -Wno-unused-parameter
                    -Wno-missing-field-initializers -fno-exceptions
                    $<$<BOOL:${CUDA_LINT_WERROR}>:-Werror>)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
      ${CCACHE})
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # libstdc++ 12 calls a deprecated function of its own in std::stable_sort.
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp"
                      -Wno-deprecated-declarations)
  if(EXISTS ${LLVM_TOOLS_BINARY_DIR}/ld.lld)
    add_link_options(--ld-path=${LLVM_TOOLS_BINARY_DIR}/ld.lld)
  endif()
endif()

add_library(ClangLibraries INTERFACE)
target_include_directories(ClangLibraries INTERFACE ${PROJECT_SOURCE_DIR})
target_include_directories(ClangLibraries SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(ClangLibraries INTERFACE ${CLANG_CPP_LIBRARY} LLVM)
