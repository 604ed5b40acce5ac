file(GLOB_RECURSE DRIVER_SOURCES CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM DRIVER_SOURCES ${CMAKE_CURRENT_SOURCE_DIR}/Main.cpp)

add_library(CudaLintDriver STATIC ${DRIVER_SOURCES})
target_link_libraries(CudaLintDriver PUBLIC CudaLintChecks ${CLANG_TIDY_LIBRARY})
target_compile_definitions(CudaLintDriver PRIVATE CUDA_LINT_VERSION="${PROJECT_VERSION}")
target_precompile_headers(CudaLintDriver PRIVATE
  <clang/AST/ASTContext.h> <clang/Basic/Diagnostic.h> <clang/Basic/SourceManager.h>
  <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendActions.h>
  <clang/Lex/Lexer.h> <clang/Lex/Preprocessor.h> <llvm/ADT/StringExtras.h>
  <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
  <llvm/Support/Path.h> <llvm/Support/VirtualFileSystem.h> <map> <set>)

add_executable(cuda-lint Main.cpp)
target_link_libraries(cuda-lint PRIVATE CudaLintDriver)

# A folder adds its own data files and definitions in a Folder.cmake.
file(GLOB FOLDER_SETTINGS CONFIGURE_DEPENDS */Folder.cmake)
foreach(Settings IN LISTS FOLDER_SETTINGS)
  include(${Settings})
endforeach()
