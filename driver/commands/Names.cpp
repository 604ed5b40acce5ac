#include "driver/commands/Names.h"
#include "clang/Basic/LangOptions.h"
#include "clang/Lex/Lexer.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace cudalint {
namespace {

/// Follows the declarations outside function bodies, token by token.
class Scanner {
public:
  void see(const Token &Next) {
    const StringRef Word =
        Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
    if (Next.isAtStartOfLine())
      Line = Next.is(tok::hash) ? AtHash : Code;
    else if (Line == AtHash)
      seeDirective(Word);
    else if (Line == Macro)
      use(Word);
    if (Line != Code)
      return;

    if (Braces > 0) {
      use(Word);
      Braces += Next.is(tok::l_brace) - Next.is(tok::r_brace);
      if (Braces == 0 && Current.Brackets == 0)
        Current = {};
    } else if (!Word.empty()) {
      seeWord(Word);
    } else {
      seeMark(Next.getKind());
    }
    Previous = Next.getKind();
  }

  Names Found;

private:
  struct Declaration {
    StringRef LastWord;
    /// Each word before a '(', since macros may stand around a function's name.
    SmallVector<StringRef, 2> Callable;
    int Brackets = 0;
    bool IsPrivate = false, IsNamespace = false, IsClass = false,
         InInitialiser = false;
  };

  void use(StringRef Word) {
    if (!Word.empty())
      Found.Used.insert(llvm::xxh3_64bits(Word));
  }

  void define(StringRef Word) {
    if (!Current.IsPrivate && !llvm::is_contained(ScopeIsPrivate, true))
      Found.Defined.insert(llvm::xxh3_64bits(Word));
  }

  /// Each branch of an #if may open the same brace.
  void seeDirective(StringRef Name) {
    Line = Name == "define" ? Macro : OtherDirective;
    if (Name.starts_with("if"))
      BracesAtIf.push_back(Braces);
    else if (Name.starts_with("el") && !BracesAtIf.empty())
      Braces = BracesAtIf.back();
    else if (Name == "endif" && !BracesAtIf.empty())
      BracesAtIf.pop_back();
  }

  void seeWord(StringRef Word) {
    if (Current.InInitialiser)
      use(Word);
    if (Current.InInitialiser || Current.Brackets > 0)
      return;
    Current.LastWord = Word;
    Current.IsPrivate |= Word == "static" || Word == "using";
    Current.IsNamespace |= Word == "namespace";
    Current.IsClass |= Word == "class" || Word == "struct" || Word == "union";
    if (Word == "operator")
      Current.Callable.push_back(Word);
  }

  void seeMark(tok::TokenKind Mark) {
    const bool InHead = Current.Brackets == 0 && !Current.InInitialiser;
    if (Mark == tok::l_paren && InHead && Previous == tok::raw_identifier)
      Current.Callable.push_back(Current.LastWord);
    if (Mark == tok::l_paren || Mark == tok::l_square) {
      ++Current.Brackets;
    } else if (Mark == tok::r_paren || Mark == tok::r_square) {
      Current.Brackets = std::max(Current.Brackets - 1, 0);
    } else if (Mark == tok::equal && InHead && Current.Callable.empty()) {
      define(Current.LastWord);
      Current.InInitialiser = true;
    } else if (Mark == tok::colon && InHead && Previous == tok::r_paren) {
      Current.InInitialiser = true;
    } else if (Mark == tok::l_brace) {
      open();
    } else if (Mark == tok::semi || Mark == tok::r_brace) {
      if (Mark == tok::r_brace && !ScopeIsPrivate.empty())
        ScopeIsPrivate.pop_back();
      Current = {};
    }
  }

  void open() {
    const bool IsClass =
        Current.IsClass && Current.Callable.empty() && !Current.InInitialiser;
    if (IsClass || Current.IsNamespace || Previous == tok::string_literal) {
      // Whoever can call what a class's body defines has its text.
      ScopeIsPrivate.push_back(IsClass || Current.LastWord == "namespace");
      Current = {};
      return;
    }
    for (const StringRef Name : Current.Callable)
      define(Name);
    Braces = 1;
  }

  enum { Code, AtHash, Macro, OtherDirective } Line = Code;
  Declaration Current;
  tok::TokenKind Previous = tok::unknown;
  /// Those that are open in a body or an initialiser.
  int Braces = 0;
  SmallVector<int> BracesAtIf;
  SmallVector<bool> ScopeIsPrivate;
};

} // namespace

Names namesIn(const std::string &Text) {
  LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  Lexer Raw(SourceLocation(), Language, Text.data(), Text.data(),
            Text.data() + Text.size());
  Scanner Scan;
  Token Next;
  while (Raw.LexFromRawLexer(Next), Next.isNot(tok::eof))
    Scan.see(Next);
  return std::move(Scan.Found);
}

} // namespace cudalint
