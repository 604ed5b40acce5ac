# Clang's precompiled headers make this build several times faster than GCC's.
c_compiler: [clang]
c_compiler_version: ["21"]
cxx_compiler: [clangxx]
cxx_compiler_version: ["21"]
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]
