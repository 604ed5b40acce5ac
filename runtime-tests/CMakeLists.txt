# A project of its own, so that a GPU machine needs no Clang. See
# docs/gpu-proofs.md.

cmake_minimum_required(VERSION 3.24)
project(cuda-lint-proofs LANGUAGES CXX CUDA)

find_package(CUDAToolkit REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
enable_testing()

set(CMAKE_CUDA_STANDARD 17)
set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)

add_executable(probe harness/Probe.cu)

# Sets Result to the JSON array under Key, or to nothing if the key is absent.
function(read_list Result Json Key)
  set(Items)
  string(JSON Length ERROR_VARIABLE Absent LENGTH "${Json}" ${Key})
  if(Length)
    math(EXPR Last "${Length} - 1")
    foreach(Index RANGE ${Last})
      string(JSON Item GET "${Json}" ${Key} ${Index})
      list(APPEND Items ${Item})
    endforeach()
  endif()
  set(${Result} ${Items} PARENT_SCOPE)
endfunction()

file(GLOB Statements CONFIGURE_DEPENDS */proof.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${Statements})

foreach(Statement IN LISTS Statements)
  cmake_path(GET Statement PARENT_PATH Folder)
  cmake_path(GET Folder FILENAME Rule)
  file(READ ${Statement} Json)
  add_custom_target(${Rule})
  read_list(Flags "${Json}" flags)
  read_list(Libraries "${Json}" libraries)
  list(TRANSFORM Libraries PREPEND CUDA::)
  if("CUDA::mpi" IN_LIST Libraries)
    find_package(MPI COMPONENTS CXX)
    if(NOT MPI_FOUND)
      message(STATUS "${Rule} needs MPI, and is left out")
      continue()
    endif()
    list(TRANSFORM Libraries REPLACE CUDA::mpi MPI::MPI_CXX)
  endif()

  file(GLOB Sources CONFIGURE_DEPENDS ${Folder}/*.cu)
  # PyTorch builds its own extensions.
  string(JSON IsExtension ERROR_VARIABLE Absent GET "${Json}" torch)
  if(IsExtension)
    set(Sources)
  endif()
  foreach(Source IN LISTS Sources)
    cmake_path(GET Source STEM Variant)
    set(Program ${Rule}.${Variant})
    add_executable(${Program} ${Source})
    target_compile_options(${Program} PRIVATE ${Flags})
    target_link_libraries(${Program} PRIVATE ${Libraries})
    if(Flags MATCHES "-arch=")
      set_target_properties(${Program} PROPERTIES CUDA_ARCHITECTURES OFF)
    endif()
    if("-rdc=true" IN_LIST Flags)
      set_target_properties(${Program} PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
    endif()
    add_dependencies(${Rule} ${Program})
  endforeach()

  add_test(NAME ${Rule}
           COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/prove.py run
                   --build ${PROJECT_BINARY_DIR} ${Rule})
  set_tests_properties(${Rule} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
