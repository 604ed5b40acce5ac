# clang-tidy itself supplies the symbols of libclangTidy.
add_library(CudaLintPlugin MODULE Lint.cpp Module.cpp SideFilter.cpp)
target_link_libraries(CudaLintPlugin PRIVATE CudaLintChecks)
