#include "driver/result/FunctionNames.h"
#include "checks/syntax/Functions.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

static std::string stableName(const FunctionDecl &Function) {
  const auto *Owner = dyn_cast<CXXRecordDecl>(Function.getDeclContext());
  std::string Name =
      isa<CXXConstructorDecl, CXXDestructorDecl, CXXConversionDecl>(Function)
          ? ""
          : Function.getNameAsString();
  if (!Owner)
    return Name;
  return Owner->getName().str() + (Name.empty() ? "" : "::" + Name);
}

void FunctionNames::add(ArrayRef<const FunctionDecl *> Functions) {
  for (const FunctionDecl *Function : Functions) {
    const SourceManager &Sources = Function->getASTContext().getSourceManager();
    const auto [Id, Begin] =
        Sources.getDecomposedExpansionLoc(Function->getBeginLoc());
    const auto [EndId, End] = Sources.getDecomposedLoc(
        Sources.getExpansionRange(Function->getEndLoc()).getEnd());
    if (Id == EndId)
      ByFile[syntax::pathOf(Id, Sources).str()].try_emplace(
          {Begin, End}, stableName(*Function));
  }
}

StringRef FunctionNames::around(const std::string &File,
                                unsigned Offset) const {
  if (const auto InFile = ByFile.find(File); InFile != ByFile.end())
    for (const auto &[Range, Name] : InFile->second)
      if (Range.first <= Offset && Offset <= Range.second)
        return Name;
  return "";
}

} // namespace cudalint
