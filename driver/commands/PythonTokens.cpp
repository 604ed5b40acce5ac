#include "driver/commands/PythonTokens.h"
#include "driver/support/Files.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint::python {

static bool inWord(char C) { return isAlnum(C) || C == '_' || !isASCII(C); }
static bool endsLine(char C) { return C == '\n' || C == '\r'; }

/// Rest begins with the opening quote.
static void takeLiteral(StringRef &Rest, Token &Out) {
  const bool IsTriple = Rest.starts_with("'''") || Rest.starts_with("\"\"\"");
  const StringRef Quote = Rest.take_front(IsTriple ? 3 : 1);
  Rest = Rest.drop_front(Quote.size());
  size_t End = 0;
  while (End < Rest.size() && !Rest.substr(End).starts_with(Quote) &&
         (IsTriple || !endsLine(Rest[End])))
    End += Rest.substr(End).starts_with("\\\r\n") ? 3
           : Rest[End] == '\\'                    ? 2
                                                  : 1;
  Out.Kind = Token::Literal;
  Out.Text = Rest.take_front(End);
  Rest = Rest.substr(End);
  Out.LacksClosingQuote = !Rest.consume_front(Quote);
}

static Token takeToken(StringRef &Rest) {
  Token Next{Token::Word, Rest.take_while(inWord)};
  const StringRef After = Rest.substr(Next.Text.size());
  if ((After.starts_with("'") || After.starts_with("\"")) &&
      Next.Text.size() <= 2 &&
      Next.Text.find_first_not_of("rRbBuUfFtT") == StringRef::npos) {
    Next.Prefix = Next.Text;
    takeLiteral(Rest = After, Next);
    return Next;
  }
  if (Next.Text.empty()) {
    const bool IsPair =
        is_contained({"**", "//", "->", "<<", ">>"}, Rest.take_front(2)) ||
        (Rest.substr(1).starts_with("=") &&
         StringRef("=!<>+-*/%|&^").contains(Rest.front()));
    Next = {Token::Punctuation, Rest.take_front(IsPair ? 2 : 1)};
  }
  Rest = Rest.substr(Next.Text.size());
  return Next;
}

std::vector<Token> tokenize(StringRef Text) {
  std::vector<Token> Tokens;
  StringRef Rest = Text;
  Rest.consume_front(ByteOrderMark);
  const char *LineStart = Rest.begin();
  size_t Open = 0, Indentation = 0;
  const auto IsLineEmpty = [&] {
    return Tokens.empty() || Tokens.back().Kind == Token::EndOfLine;
  };
  while (!(Rest = Rest.ltrim(" \t\f")).empty()) {
    if (Rest.starts_with("#")) {
      Rest = Rest.drop_until(endsLine);
    } else if (endsLine(Rest.front())) {
      if (Open == 0 && !IsLineEmpty())
        Tokens.push_back({Token::EndOfLine});
      Rest = Rest.drop_front();
      LineStart = Rest.begin();
    } else if (!Rest.consume_front("\\\r\n") && !Rest.consume_front("\\\n")) {
      if (IsLineEmpty())
        Indentation = Rest.begin() - LineStart;
      Token &Added = Tokens.emplace_back(takeToken(Rest));
      Added.Offset = Added.Text.begin() - Text.begin();
      Added.Indentation = Indentation;
      if (Added.Kind != Token::Punctuation)
        continue;
      Open += is_contained({"(", "[", "{"}, Added.Text);
      Open -= Open > 0 && is_contained({")", "]", "}"}, Added.Text);
    }
  }
  Tokens.emplace_back();
  return Tokens;
}

std::string takeCharacter(StringRef &Text) {
  if (Text.consume_front("\\\r\n") || Text.consume_front("\\\n"))
    return "";
  constexpr StringLiteral Written = "\\'\"abfnrtv",
                          Meant = "\\'\"\a\b\f\n\r\t\v";
  char Result = Text.front();
  Text = Text.drop_front();
  if (Result != '\\' || Text.empty())
    return {Result};
  const StringRef Octal = Text.take_front(3).take_while(
      [](char C) { return C >= '0' && C <= '7'; });
  unsigned Code = 0;
  if (const size_t Index = Written.find(Text.front());
      Index != StringRef::npos) {
    Result = Meant[Index];
    Text = Text.drop_front();
  } else if (!Octal.getAsInteger(8, Code)) {
    Result = static_cast<char>(Code);
    Text = Text.drop_front(Octal.size());
  } else if (Text.starts_with("x") &&
             !Text.substr(1, 2).getAsInteger(16, Code)) {
    Result = static_cast<char>(Code);
    Text = Text.substr(3);
  }
  return {Result};
}

} // namespace cudalint::python
