#include "checks/analysis/summary/Names.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

std::string keyOf(const ValueDecl &Named) {
  const auto *Function = dyn_cast<FunctionDecl>(&Named);
  if (Function && Function->isExternC())
    return Function->getNameAsString();
  std::string Key;
  llvm::raw_string_ostream Out(Key);
  // A fixed policy, since the units may be in different dialects.
  PrintingPolicy Policy{LangOptions()};
  Policy.AnonymousTagLocations = false;
  Named.getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  if (!Function)
    return Key;
  Out << '(';
  for (const ParmVarDecl *Each : Function->parameters())
    Out << Each->getType().getCanonicalType().getUnqualifiedType().getAsString(
               Policy)
        << ',';
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  Out << (Method && Method->isConst() ? ") const" : ")");
  return Key;
}

WantedFunction wanted(const FunctionDecl &Function) {
  StringRef Word = "operator";
  if (Function.getIdentifier())
    Word = Function.getName();
  else if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    Word = cast<CXXMethodDecl>(Function).getParent()->getName();
  return {keyOf(Function), Word.str()};
}

Spot spotOf(SourceLocation Loc, const SourceManager &Sources) {
  const auto [Id, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Loc));
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Id);
  if (!Entry)
    return {};
  SmallString<256> Path(Entry->getName());
  Sources.getFileManager().makeAbsolutePath(Path);
  return {Path.str().str(), Sources.getLineNumber(Id, Offset),
          Sources.getColumnNumber(Id, Offset)};
}

SourceLocation locate(const Spot &At, SourceManager &Sources) {
  const OptionalFileEntryRef Entry =
      Sources.getFileManager().getOptionalFileRef(At.File);
  if (!Entry || !At.Line || !At.Column)
    return {};
  FileID Id = Sources.translateFile(*Entry);
  // As if included, so that its places can be ordered among the others.
  if (Id.isInvalid())
    Id = Sources.createFileID(
        *Entry, Sources.getLocForEndOfFile(Sources.getMainFileID()),
        SrcMgr::C_User);
  return Sources.translateLineCol(Id, At.Line, At.Column);
}

} // namespace cudalint
