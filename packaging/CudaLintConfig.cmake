# find_package(CudaLint) gives the targets CudaLint::cuda-lint and CudaLint::plugin, and
#
#   cuda_lint_add_target(<name> [ALL] [TARGETS <target>...] [SOURCES <file>...]
#                        [OPTIONS <cuda-lint option>...])
#
# which adds a target with one step a file. A step runs again when it failed, or when its file,
# a header of the project, the flags, the configuration, the baseline or cuda-lint has changed.

cmake_policy(VERSION 3.21...3.25)

if(NOT TARGET CudaLint::cuda-lint)
  get_filename_component(_CudaLintPrefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
  add_executable(CudaLint::cuda-lint IMPORTED GLOBAL)
  add_library(CudaLint::plugin MODULE IMPORTED GLOBAL)
  set_property(TARGET CudaLint::cuda-lint
               PROPERTY IMPORTED_LOCATION "${_CudaLintPrefix}/bin/cuda-lint")
  set_property(TARGET CudaLint::plugin
               PROPERTY IMPORTED_LOCATION "${_CudaLintPrefix}/lib/libCudaLintPlugin.so")
  unset(_CudaLintPrefix)
endif()

# Appends the absolute paths of the C, C++ and CUDA sources among ARGN to List.
function(_cuda_lint_append_sources List Folder)
  foreach(Source IN LISTS ARGN)
    if(Source MATCHES "\\.(cu|c|cc|cpp|cxx)$" AND NOT Source MATCHES "\\$<")
      cmake_path(ABSOLUTE_PATH Source BASE_DIRECTORY "${Folder}" NORMALIZE)
      list(APPEND ${List} "${Source}")
    endif()
  endforeach()
  set(${List} "${${List}}" PARENT_SCOPE)
endfunction()

function(cuda_lint_add_target Name)
  cmake_parse_arguments(PARSE_ARGV 1 Given "ALL" "" "TARGETS;SOURCES;OPTIONS")
  set(Files)
  _cuda_lint_append_sources(Files "${CMAKE_CURRENT_SOURCE_DIR}" ${Given_SOURCES})
  foreach(Target IN LISTS Given_TARGETS)
    set_property(TARGET ${Target} PROPERTY EXPORT_COMPILE_COMMANDS ON)
    get_target_property(Folder ${Target} SOURCE_DIR)
    get_target_property(Sources ${Target} SOURCES)
    _cuda_lint_append_sources(Files "${Folder}" ${Sources})
  endforeach()
  list(REMOVE_DUPLICATES Files)
  if(NOT Files OR Given_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "cuda_lint_add_target(${Name}) needs TARGETS or SOURCES with source files")
  endif()

  set(Work "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${Name}.lint")
  file(MAKE_DIRECTORY "${Work}")
  set(Flags)
  set(Database)
  if(Given_TARGETS OR CMAKE_EXPORT_COMPILE_COMMANDS)
    # CMake rewrites the database whenever it runs; the copy changes only with its content.
    set(Flags "${Work}/flags.json")
    set(Database "--database=${CMAKE_BINARY_DIR}/compile_commands.json")
    add_custom_command(OUTPUT "${Flags}"
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different
              "${CMAKE_BINARY_DIR}/compile_commands.json" "${Flags}"
      DEPENDS "${CMAKE_BINARY_DIR}/compile_commands.json" VERBATIM)
  endif()

  set(Stamps)
  foreach(File IN LISTS Files)
    string(MD5 Id "${File}")
    file(RELATIVE_PATH Shown "${CMAKE_SOURCE_DIR}" "${File}")
    add_custom_command(OUTPUT "${Work}/${Id}"
      COMMAND CudaLint::cuda-lint --quiet --allow-empty "--depfile=${Work}/${Id}.d"
              ${Database} ${Given_OPTIONS} "${File}"
      COMMAND "${CMAKE_COMMAND}" -E touch "${Work}/${Id}"
      DEPENDS "${File}" ${Flags} CudaLint::cuda-lint
      DEPFILE "${Work}/${Id}.d"
      WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
      COMMENT "Linting ${Shown}" VERBATIM)
    list(APPEND Stamps "${Work}/${Id}")
  endforeach()
  set(All)
  if(Given_ALL)
    set(All ALL)
  endif()
  add_custom_target(${Name} ${All} DEPENDS ${Stamps})
endfunction()
