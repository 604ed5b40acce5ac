cmake_minimum_required(VERSION 3.22)

# Clang's precompiled headers make this build several times faster than GCC's.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER NAMES clang++-22 c++)
endif()

project(cuda-lint VERSION 0.1.0 LANGUAGES C CXX)

include(cmake/Toolchain.cmake)

add_subdirectory(checks)
add_subdirectory(checks/tidy)
add_subdirectory(driver)
add_subdirectory(packaging)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(unit-tests)
  add_subdirectory(lit-tests)
  add_subdirectory(tools)
  include(runtime-tests/ProjectTests.cmake)
  add_test(NAME rules-are-complete
           COMMAND ${Python3_EXECUTABLE} ${PROJECT_SOURCE_DIR}/scripts/rule_table.py)
endif()
