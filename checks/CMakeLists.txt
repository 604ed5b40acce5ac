# The engine knows nothing of Clang. Each of its folders is compiled at once, since its files are short and
# share their headers.
set(EngineFolders ir link models symbolic host device execute rules)
file(GLOB EngineSources CONFIGURE_DEPENDS *.cpp)
foreach(Folder ${EngineFolders})
  file(GLOB_RECURSE Sources CONFIGURE_DEPENDS ${Folder}/*.cpp)
  set_source_files_properties(${Sources} PROPERTIES UNITY_GROUP ${Folder})
  list(APPEND EngineSources ${Sources})
endforeach()

file(GLOB Sources execute/torch/*.cpp rules/torch/*.cpp)
set_source_files_properties(${Sources} PROPERTIES UNITY_GROUP torch)

add_library(CudaLintEngine STATIC ${EngineSources})
target_link_libraries(CudaLintEngine PUBLIC ClangLibraries)
if(NOT CMAKE_BUILD_TYPE AND NOT CUDA_LINT_SANITIZE)
  target_compile_options(CudaLintEngine PRIVATE -O2)
endif()
set_target_properties(CudaLintEngine PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

file(GLOB_RECURSE CheckSources CONFIGURE_DEPENDS config/*.cpp dialect/*.cpp lower/*.cpp syntax/*.cpp)
add_library(CudaLintChecks STATIC ${CheckSources})
target_link_libraries(CudaLintChecks PUBLIC CudaLintEngine)
target_precompile_headers(CudaLintChecks PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclCXX.h>
  <clang/AST/DeclTemplate.h> <clang/AST/DynamicRecursiveASTVisitor.h>
  <clang/AST/ExprCXX.h> <clang/AST/RecordLayout.h> <clang/AST/StmtCXX.h>
  <clang/Basic/Diagnostic.h> <clang/Basic/SourceManager.h> <clang/Lex/Lexer.h>
  <llvm/Support/FormatVariadic.h> <map> <set> <variant>)

# Matchers and Sema have large headers of their own.
set_target_properties(CudaLintChecks PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(Folder lower syntax syntax/fixes)
  file(GLOB Sources ${Folder}/*.cpp)
  list(FILTER Sources EXCLUDE REGEX "lower/(Cuda|Library)\\.cpp$")
  cmake_path(GET Folder FILENAME Group)
  set_source_files_properties(${Sources} PROPERTIES UNITY_GROUP ${Group})
endforeach()
