find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_test(NAME tools COMMAND ${Python3_EXECUTABLE} -m unittest test_tools
         WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(tools PROPERTIES ENVIRONMENT CUDA_LINT=$<TARGET_FILE:cuda-lint>)
