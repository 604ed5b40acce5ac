#include "checks/syntax/fixes/SourceTexts.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint::fixes {

const SourceTexts::File &SourceTexts::file(FileID Id) {
  const auto [Known, IsNew] = Files.try_emplace(Id);
  File &Result = Known->second;
  if (!IsNew)
    return Result;

  const StringRef Text = Sources.getBufferData(Id);
  Lexer Raw(Id, Sources.getBufferOrFake(Id), Sources, Language);
  std::vector<unsigned> Open;
  // An include guard is an #ifndef with no #else, around all of the code.
  bool MayBeGuard = false, SeenCode = false, AfterHash = false;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Raw.LexFromRawLexer(Next)) {
    const unsigned Offset = Sources.getFileOffset(Next.getLocation());
    const StringRef Word =
        Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    const bool IsHash = Next.is(tok::hash) && Next.isAtStartOfLine();
    if (IsHash) {
      Result.Directives.push_back(Offset);
    } else if (!AfterHash) {
      SeenCode |= Next.isAtStartOfLine();
      if (!Word.empty())
        Result.Identifiers[Word].push_back(Offset);
    } else if (Word.starts_with("if")) {
      if (Open.empty())
        MayBeGuard =
            Word == "ifndef" && !SeenCode && Result.Conditionals.empty();
      Open.push_back(Offset);
    } else if (Word.starts_with("el")) {
      MayBeGuard &= Open.size() > 1;
    } else if (Word == "endif" && !Open.empty()) {
      Result.Conditionals.emplace_back(Open.back(), Offset);
      Open.pop_back();
      if (Open.empty() && MayBeGuard && !Text.substr(Offset).contains(';'))
        Result.Conditionals.pop_back();
    } else if (Word == "include") {
      const StringRef Line = Text.substr(Offset).split('\n').first;
      const StringRef Name = Line.substr(Line.find_first_of("\"<")).substr(1);
      Result.Included.insert(llvm::sys::path::filename(
          Name.take_front(Name.find_first_of("\">"))));
    }
    AfterHash = IsHash;
  }
  return Result;
}

bool SourceTexts::hasDirective(SourceRange Range) {
  const CharSourceRange InFile = Sources.getExpansionRange(Range);
  const auto [Id, Begin] = Sources.getDecomposedLoc(InFile.getBegin());
  const auto [EndId, End] = Sources.getDecomposedLoc(InFile.getEnd());
  return Id != EndId || llvm::any_of(file(Id).Directives, [&](unsigned At) {
           return Begin < At && At < End;
         });
}

bool SourceTexts::hasConditional(SourceRange Range) {
  const CharSourceRange InFile = Sources.getExpansionRange(Range);
  const auto [Id, Begin] = Sources.getDecomposedLoc(InFile.getBegin());
  const auto [EndId, End] = Sources.getDecomposedLoc(InFile.getEnd());
  return Id != EndId ||
         llvm::any_of(llvm::make_first_range(file(Id).Conditionals),
                      [&](unsigned At) { return Begin < At && At < End; });
}

std::vector<SourceLocation> SourceTexts::mentions(StringRef Name,
                                                  SourceRange Range) {
  const CharSourceRange InFile = Sources.getExpansionRange(Range);
  const auto [Id, Begin] = Sources.getDecomposedLoc(InFile.getBegin());
  const unsigned End = Sources.getFileOffset(InFile.getEnd());
  std::vector<SourceLocation> Found;
  for (const unsigned At : file(Id).Identifiers.lookup(Name))
    if (Begin <= At && At <= End)
      Found.push_back(Sources.getComposedLoc(Id, At));
  return Found;
}

bool SourceTexts::isTextInEveryBuild(SourceLocation Loc, SourceLocation Use) {
  if (Sources.isInSystemHeader(Loc))
    return true;
  std::map<FileID, unsigned> Includers;
  for (SourceLocation At = Use; At.isValid();
       At = Sources.getIncludeLoc(Sources.getFileID(At)))
    Includers.insert(Sources.getDecomposedExpansionLoc(At));

  const FileID User = Sources.getFileID(Use);
  for (; Loc.isValid(); Loc = Sources.getIncludeLoc(Sources.getFileID(Loc))) {
    const auto [Id, Offset] = Sources.getDecomposedExpansionLoc(Loc);
    const auto Shared = Includers.find(Id);
    for (const auto &[Begin, End] : file(Id).Conditionals)
      if (Begin < Offset && Offset < End &&
          (Shared == Includers.end() || Shared->second < Begin ||
           End < Shared->second))
        return false;
    if (Shared != Includers.end())
      return Id == User;
    // The header asks for this file itself, though another got there first.
    if (!isInSourceFile(Use) &&
        file(User).Included.contains(
            llvm::sys::path::filename(Sources.getFilename(Loc))))
      return true;
  }
  // It comes from the command line.
  return false;
}

bool SourceTexts::isInEveryBuild(SourceLocation Loc, SourceLocation Use) {
  Use = Sources.getExpansionLoc(Use);
  for (; Loc.isMacroID(); Loc = Sources.getImmediateMacroCallerLoc(Loc)) {
    const SourceLocation Spelled = Sources.getSpellingLoc(Loc);
    if (!Sources.isMacroArgExpansion(Loc) &&
        !Sources.isWrittenInScratchSpace(Spelled) &&
        !isTextInEveryBuild(Spelled, Use))
      return false;
  }
  return Loc.isInvalid() || isTextInEveryBuild(Loc, Use);
}

SourceLocation SourceTexts::afterFirstInclude(SourceLocation Use) {
  const auto [Id, Limit] = Sources.getDecomposedLoc(Use);
  const StringRef Text = Sources.getBufferData(Id);
  for (const unsigned Offset : file(Id).Directives)
    if (const StringRef Line = Text.substr(Offset + 1).split('\n').first;
        Offset < Limit && Line.ltrim().starts_with("include") &&
        !Line.contains("/*") &&
        isInEveryBuild(Sources.getComposedLoc(Id, Offset), Use))
      return Sources.getComposedLoc(Id, Offset + Line.size() + 2);
  return {};
}

bool SourceTexts::isInSourceFile(SourceLocation Loc) const {
  Loc = Sources.getExpansionLoc(Loc);
  return Sources.isWrittenInMainFile(Loc) &&
         llvm::is_contained(
             {".cu", ".c", ".cc", ".cpp", ".cxx"},
             llvm::sys::path::extension(Sources.getFilename(Loc)));
}

} // namespace cudalint::fixes
