# Builds the compatibility headers into the program as raw string literals.
file(GLOB_RECURSE DIALECT_HEADERS CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/include/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${DIALECT_HEADERS})
set(DIALECT_TABLE "")
foreach(Header IN LISTS DIALECT_HEADERS)
  file(RELATIVE_PATH Name ${CMAKE_CURRENT_LIST_DIR}/include ${Header})
  file(READ ${Header} Text)
  string(APPEND DIALECT_TABLE "{\"${Name}\", R\"header(${Text})header\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/DialectHeaders.inc CONTENT "@DIALECT_TABLE@" @ONLY)

set(CUDA_LINT_CLANG "" CACHE STRING
    "Clang's path from the install prefix, for a package that is moved with its Clang")
if(NOT CUDA_LINT_CLANG)
  set(CUDA_LINT_CLANG ${LLVM_TOOLS_BINARY_DIR}/clang)
endif()
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/Headers.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated
  COMPILE_DEFINITIONS CUDA_LINT_CLANG="${CUDA_LINT_CLANG}"
  SKIP_PRECOMPILE_HEADERS ON)
