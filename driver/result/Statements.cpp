#include "driver/result/Statements.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint {

static void append(std::string &Tokens, StringRef Word) {
  if (!Tokens.empty() &&
      (Tokens.back() == ',' || (isAsciiIdentifierContinue(Tokens.back()) &&
                                isAsciiIdentifierContinue(Word.front()))))
    Tokens += ' ';
  // Formatters split long strings and join short ones.
  if (StringRef(Tokens).ends_with("\"") && Word.consume_front("\""))
    Tokens.pop_back();
  Tokens += Word;
}

Statements::Statements(const std::string &Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Language, Text.data(), Text.data(),
            Text.data() + Text.size());
  bool Open = false, InDirective = false, InCondition = false;
  int Depth = 0;
  Token Next;
  while (Raw.LexFromRawLexer(Next), Next.isNot(tok::eof)) {
    const unsigned Offset =
        Raw.getBufferLocation() - Text.data() - Next.getLength();
    const StringRef Word = StringRef(Text).substr(Offset, Next.getLength());
    if (Next.isAtStartOfLine() && (InDirective || Next.is(tok::hash))) {
      Open = false;
      InDirective = Next.is(tok::hash);
    }
    if (Next.isOneOf(tok::semi, tok::l_brace, tok::r_brace) || Word == "else" ||
        Word == "do") {
      Open = false;
      continue;
    }
    if (Word == "if" || Word == "for" || Word == "while") {
      Open = false;
      InCondition = !InDirective;
      Depth = 0;
    }
    if (!std::exchange(Open, true))
      All.push_back({Offset});
    All.back().End = Offset;
    append(All.back().Tokens, Word);
    Depth += Next.is(tok::l_paren);
    if (Next.is(tok::r_paren) && --Depth == 0 && InCondition)
      Open = InCondition = false;
  }
}

Statements::Statement Statements::around(unsigned Offset) const {
  const auto After = llvm::partition_point(
      All, [&](const Statement &Each) { return Each.Begin <= Offset; });
  return After == All.begin() ? Statement{Offset, Offset} : *std::prev(After);
}

} // namespace cudalint
