#include "checks/lower/Spans.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint::lower {

bool isUserCode(const Decl &D) {
  return D.getLocation().isValid() &&
         !D.getASTContext().getSourceManager().isInSystemHeader(
             D.getLocation());
}

ir::FileId Spans::file(FileID Id) {
  const auto [Inclusion, IsNew] = Inclusions.try_emplace(Id);
  if (!IsNew)
    return Inclusion->second;
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(Id);
  if (!Entry || Sources.isInSystemHeader(Sources.getLocForStartOfFile(Id)))
    return {};
  ir::FileId &Result = Files[&Entry->getFileEntry()];
  if (!Result) {
    Result = ir::FileId(M.Files.size());
    M.Files.push_back(
        {Sources.getFileManager().getCanonicalName(*Entry).str()});
    Buffers.push_back(Id);
  }
  return Inclusion->second = Result;
}

ir::ExpansionId Spans::expansion(SourceLocation Loc) {
  if (Loc.isFileID())
    return {};
  if (const auto Found = Expansions.find(Loc); Found != Expansions.end())
    return Found->second;
  // An argument's place in a definition is that of the parameter.
  const SourceLocation InBody =
      Sources.isMacroArgExpansion(Loc)
          ? Sources.getImmediateExpansionRange(Loc).getBegin()
          : Loc;
  const ir::ExpansionId Outer =
      expansion(Sources.getImmediateMacroCallerLoc(Loc));
  const StringRef Name = Lexer::getImmediateMacroNameForDiagnostics(
      Loc, Sources, AST.getLangOpts());
  // Pasted tokens come through an expansion with no name.
  if (Name.empty())
    return Expansions[Loc] = Outer;
  const SourceLocation Use =
      Sources.getImmediateExpansionRange(InBody).getBegin();
  M.Expansions.push_back({Name.str(), of(Sources.getSpellingLoc(InBody)), Outer,
                          of(Sources.getSpellingLoc(Use)), InBody != Loc});
  return Expansions[Loc] = ir::ExpansionId(M.Expansions.size() - 1);
}

static bool comesFromArguments(SourceLocation Loc,
                               const SourceManager &Sources) {
  for (; Loc.isMacroID(); Loc = Sources.getImmediateSpellingLoc(Loc))
    if (!Sources.isMacroArgExpansion(Loc))
      return false;
  return true;
}

ir::SpanId Spans::make(SourceRange Tokens) {
  const CharSourceRange Text = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Tokens), Sources, AST.getLangOpts());
  const auto [Id, Offset] = Sources.getDecomposedLoc(
      Text.isValid() ? Text.getBegin() : Sources.getFileLoc(Tokens.getBegin()));
  ir::Span Result{file(Id), Offset};
  if (!Result.File)
    return {};
  if (Text.isValid()) {
    Result.Length = Sources.getFileOffset(Text.getEnd()) - Offset;
    Result.IsEditable = comesFromArguments(Tokens.getBegin(), Sources) &&
                        comesFromArguments(Tokens.getEnd(), Sources);
  }
  Result.Macro = expansion(Tokens.getBegin());
  M.Spans.push_back(std::move(Result));
  return ir::SpanId(M.Spans.size() - 1);
}

ir::SpanId Spans::of(SourceRange Tokens) {
  if (Tokens.isInvalid())
    return {};
  if (const auto Found = Known.find(Tokens); Found != Known.end())
    return Found->second;
  const ir::SpanId Made = make(Tokens);
  return Known[Tokens] = Made;
}

static bool fitsIn(const Stmt *Code, int &Nodes) {
  --Nodes;
  return Code && Nodes >= 0 && !isa<StringLiteral, PredefinedExpr>(Code) &&
         llvm::all_of(Code->children(),
                      [&](const Stmt *Child) { return fitsIn(Child, Nodes); });
}

void Spans::spell(ir::SpanId Id, const Expr &Code) {
  // A message would not quote more.
  int Nodes = 16;
  if (!Id || M[Id].Length > 0 || !M[Id].Expanded.empty() ||
      !fitsIn(&Code, Nodes))
    return;
  PrintingPolicy Policy = AST.getPrintingPolicy();
  Policy.SuppressImplicitBase = true;
  llvm::raw_string_ostream Out(M.Spans[Id.Index].Expanded);
  Code.IgnoreParenImpCasts()->printPretty(Out, nullptr, Policy);
}

void Spans::addExcerpts() {
  std::vector<std::vector<std::pair<size_t, size_t>>> Ranges(M.Files.size());
  for (const ir::Span &Each : M.Spans)
    Ranges[Each.File.Index].emplace_back(Each.Offset,
                                         Each.Offset + Each.Length);
  for (auto [File, Id, Used] : llvm::zip(M.Files, Buffers, Ranges)) {
    llvm::sort(Used);
    const StringRef Text = Sources.getBufferData(Id);
    for (size_t Next = 0; Next < Used.size();) {
      const size_t Begin = Text.rfind('\n', Used[Next].first) + 1;
      size_t End = Used[Next].first;
      for (; Next < Used.size() && Used[Next].first <= End + 1; ++Next)
        End = std::min(Text.find('\n', std::max(End, Used[Next].second)),
                       Text.size());
      File.Excerpts.push_back({uint32_t(Begin),
                               Sources.getLineNumber(Id, Begin),
                               Text.slice(Begin, End).str()});
    }
  }
}

} // namespace cudalint::lower
