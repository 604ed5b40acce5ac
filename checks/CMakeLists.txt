file(GLOB_RECURSE CHECK_SOURCES CONFIGURE_DEPENDS models/*.cpp analysis/*.cpp
     config/*.cpp dialect/*.cpp ir/*.cpp link/*.cpp lower/*.cpp rules/*.cpp syntax/*.cpp)
file(GLOB ENTRY_SOURCES CONFIGURE_DEPENDS *.cpp)

add_library(CudaLintChecks STATIC ${ENTRY_SOURCES} ${CHECK_SOURCES})
target_link_libraries(CudaLintChecks PUBLIC ClangLibraries)
target_precompile_headers(CudaLintChecks PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/Attr.h> <clang/AST/DeclCXX.h>
  <clang/AST/DeclTemplate.h> <clang/AST/DynamicRecursiveASTVisitor.h>
  <clang/AST/ExprCXX.h> <clang/AST/RecordLayout.h> <clang/AST/StmtCXX.h>
  <clang/Basic/Diagnostic.h> <clang/Basic/SourceManager.h> <clang/Lex/Lexer.h>
  <llvm/Support/FormatVariadic.h> <map> <set> <variant>)

# A rule is a few lines behind the same large headers, so compile a family at once.
set_target_properties(CudaLintChecks PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(Family cublas device escape lifetime pitch size space status stream symbol)
  file(GLOB Sources rules/${Family}/*.cpp)
  set_source_files_properties(${Sources} PROPERTIES UNITY_GROUP ${Family})
endforeach()

# The same goes for the IR's folders. Matchers and Sema have large headers of their own.
foreach(Folder ir link lower)
  file(GLOB Sources ${Folder}/*.cpp)
  list(FILTER Sources EXCLUDE REGEX "/(Cuda|Library)\\.cpp$")
  set_source_files_properties(${Sources} PROPERTIES UNITY_GROUP ${Folder})
endforeach()

foreach(Folder syntax syntax/fixes)
  file(GLOB Sources ${Folder}/*.cpp)
  cmake_path(GET Folder FILENAME Group)
  set_source_files_properties(${Sources} PROPERTIES UNITY_GROUP ${Group})
endforeach()
