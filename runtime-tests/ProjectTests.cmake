# What the main project checks about the proofs, with no GPU.

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(Prove ${Python3_EXECUTABLE} ${CMAKE_CURRENT_LIST_DIR}/prove.py)

add_test(NAME proofs-are-current COMMAND ${Prove} verify)
add_test(NAME proofs-lint
         COMMAND ${Prove} lint --program ${PROJECT_BINARY_DIR}/bin/cuda-lint)
add_test(NAME proofs-harness
         COMMAND ${Python3_EXECUTABLE} -m unittest harness.test_harness
         WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR})
add_test(NAME proofs-compile
         COMMAND ${Prove} build --build ${PROJECT_BINARY_DIR}/proofs)
set_tests_properties(proofs-compile PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 3600)
