#include "checks/syntax/fixes/Insertion.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint::fixes {

SmallVector<InBlock> blocksAround(const Site &At) {
  SmallVector<InBlock> Found;
  for (const Stmt *Inner = &At.Reported; At.parent(Inner);
       Inner = At.parent(Inner))
    if (const auto *Block = dyn_cast<CompoundStmt>(At.parent(Inner));
        Block && Block->getLBracLoc().isFileID())
      Found.push_back({Block, size_t(llvm::find(Block->body(), Inner) -
                                     Block->body_begin())});
  return Found;
}

bool isLoopBody(const CompoundStmt &Block, const Site &At) {
  return isa_and_present<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(
      At.parent(&Block));
}

/// Past a statement and its semicolon. Invalid if it ends inside a macro.
static SourceLocation endOf(const Stmt &Statement, const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  SourceLocation Last = Statement.getEndLoc();
  if (Last.isMacroID() &&
      !Lexer::isAtEndOfMacroExpansion(Last, Sources, AST.getLangOpts(), &Last))
    return {};
  const std::optional<Token> Next =
      Lexer::findNextToken(Last, Sources, AST.getLangOpts());
  if (Next && Next->is(tok::semi))
    return Next->getEndLoc();
  return Lexer::getLocForEndOfToken(Last, 0, Sources, AST.getLangOpts());
}

/// Without any #pragma before it, which has an indentation of its own.
static SourceLocation beginOf(const Stmt &Statement,
                              const SourceManager &Sources) {
  if (const auto *Marked = dyn_cast<AttributedStmt>(&Statement))
    return beginOf(*Marked->getSubStmt(), Sources);
  return Sources.getExpansionLoc(Statement.getBeginLoc());
}

Edits insertStatement(StringRef Text, const CompoundStmt &Block,
                      const Stmt *After, const ASTContext &AST) {
  // In a switch, the new statement could come to stand in another case.
  if (Block.body_empty() || !Block.getLBracLoc().isFileID() ||
      llvm::any_of(Block.body(), llvm::IsaPred<SwitchCase>) ||
      isa_and_present<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(After))
    return {};
  const SourceManager &Sources = AST.getSourceManager();
  const SourceLocation At =
      After ? endOf(*After, AST) : Block.getLBracLoc().getLocWithOffset(1);
  if (At.isInvalid() || !Sources.isWrittenInSameFile(At, Block.getLBracLoc()))
    return {};
  const auto [Id, Offset] = Sources.getDecomposedLoc(At);
  const StringRef File = Sources.getBufferData(Id);
  const StringRef Rest = File.substr(Offset).split('\n').first.rtrim('\r');
  const bool EndsLine =
      Rest.trim().empty() ||
      (Rest.ltrim().starts_with("//") && !Rest.rtrim().ends_with("\\"));
  if (File.take_front(Offset).ends_with(Text) ||
      File.substr(Offset + (EndsLine ? Rest.size() : 0))
          .ltrim()
          .starts_with(Text))
    return {};
  // In a Python file the line may go on past the end of the string.
  if (!EndsLine || Sources.getFilename(At).ends_with(".py"))
    return {FixItHint::CreateInsertion(At, (" " + Text).str())};
  const StringRef Indentation = Lexer::getIndentationForLine(
      beginOf(After ? *After : *Block.body_front(), Sources), Sources);
  return {FixItHint::CreateInsertion(At.getLocWithOffset(Rest.size()),
                                     ("\n" + Indentation + Text).str())};
}

} // namespace cudalint::fixes
