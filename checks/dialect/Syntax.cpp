#include "checks/dialect/Syntax.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {
namespace {

class Mender {
public:
  Mender(Preprocessor &Tokens, std::function<void(Token &)> Visit)
      : Tokens(Tokens), Visit(std::move(Visit)) {}

  void operator()(const Token &Lexed) {
    if (Mending)
      return;
    const llvm::SaveAndRestore Guard(Mending, true);
    // The watcher is handed the very token that the parser is about to read.
    Token &Current = const_cast<Token &>(Lexed);
    if (Tokens.getLangOpts().CUDA && !Tokens.isBacktrackEnabled())
      mend(Current);
    if (Visit)
      Visit(Current);
    followLaunch(Current);
    InAsm = Current.is(tok::kw_asm) || (InAsm && Current.isNot(tok::semi));
    Previous = Current.getKind();
  }

private:
  void mend(Token &Current) {
    // nvcc only warns of a misplaced "#pragma unroll", or of a bad count.
    while (Current.is(tok::annot_pragma_loop_hint))
      Tokens.Lex(Current);
    // It also takes one that a macro expands to, which arrives as plain tokens.
    if (Current.is(tok::hash) && Current.getLocation().isMacroID())
      while (!Current.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do, tok::semi,
                              tok::eof))
        Tokens.Lex(Current);
    if (Current.is(tok::string_literal) && Current.hasUDSuffix())
      detachMacro(Current);

    if (Current.is(tok::lessless) && Previous != tok::kw_operator)
      joinChevrons(Current, '<', tok::lesslessless);
    else if (InAsm && Previous == tok::r_paren &&
             Current.is(tok::string_literal))
      // The comma between two operands may be left out.
      replaceToken(Tokens, Current, {makeToken(Tokens, Current, ","), Current});
    else if (!InLaunch || Depth > 0)
      return;
    else if (Current.isOneOf(tok::greater, tok::greatergreater))
      joinChevrons(Current, '>', tok::greatergreatergreater);
    else if (Current.is(tok::l_brace) &&
             (Previous == tok::lesslessless || Previous == tok::comma))
      nameType(Current);
  }

  /// "at "__FILE__ has no literal suffix, since that name is a macro.
  void detachMacro(Token &Literal) {
    const StringRef Text(Literal.getLiteralData(), Literal.getLength());
    const StringRef Suffix = Text.rsplit('"').second;
    if (!Tokens.isMacroDefined(Suffix))
      return;
    Literal.setLength(Text.size() - Suffix.size());
    Literal.clearFlag(Token::HasUDSuffix);
    auto Name = std::make_unique<Token[]>(1);
    Name[0] = makeToken(Tokens, Literal, Suffix);
    Tokens.EnterTokenStream(std::move(Name), 1, /*DisableMacroExpansion=*/false,
                            /*IsReinject=*/false);
  }

  /// "<< <" and "> > >".
  void joinChevrons(Token &Current, char Chevron, tok::TokenKind Whole) {
    const char *Next =
        Tokens.getSourceManager().getCharacterData(Current.getLocation()) +
        Current.getLength();
    size_t Count = Current.getLength();
    for (; Count < 3 && (*Next == Chevron || isWhitespace(*Next)); ++Next)
      Count += *Next == Chevron;
    if (Count < 3 || *Next == Chevron)
      return;
    Token Piece;
    for (Count = Current.getLength(); Count < 3; Count += Piece.getLength())
      Tokens.Lex(Piece);
    Current.setKind(Whole);
  }

  /// "<<<{2, 2}, ...>>>" becomes "<<<dim3{2, 2}, ...>>>".
  void nameType(Token &Brace) {
    static constexpr StringRef Types[] = {"dim3", "dim3", "size_t",
                                          "cudaStream_t"};
    replaceToken(
        Tokens, Brace,
        {makeToken(Tokens, Brace, Types[std::min(Argument, 3U)]), Brace});
  }

  void followLaunch(const Token &Current) {
    if (Current.is(tok::lesslessless) && Previous != tok::kw_operator) {
      InLaunch = true;
      Depth = Argument = 0;
    } else if (!InLaunch) {
      return;
    } else if (Current.isOneOf(tok::l_paren, tok::l_brace, tok::l_square)) {
      ++Depth;
    } else if (Depth > 0) {
      Depth -= Current.isOneOf(tok::r_paren, tok::r_brace, tok::r_square);
    } else if (Current.is(tok::comma)) {
      ++Argument;
    } else if (Current.isOneOf(tok::greatergreatergreater, tok::semi)) {
      InLaunch = false;
    }
  }

  Preprocessor &Tokens;
  std::function<void(Token &)> Visit;
  tok::TokenKind Previous = tok::unknown;
  bool Mending = false, InLaunch = false, InAsm = false;
  /// Within a launch's configuration: open brackets, and commas passed.
  unsigned Depth = 0, Argument = 0;
};

} // namespace

void acceptNvccSyntax(Preprocessor &Tokens,
                      std::function<void(Token &)> Visit) {
  Tokens.setTokenWatcher(Mender(Tokens, std::move(Visit)));
}

void replaceToken(Preprocessor &Tokens, Token &Current, ArrayRef<Token> With) {
  const Token First = With.consume_front();
  if (Tokens.isBacktrackEnabled() && Tokens.IsPreviousCachedToken(Current))
    Tokens.ReplacePreviousCachedToken(First);
  if (!With.empty()) {
    auto Later = std::make_unique<Token[]>(With.size());
    llvm::copy(With, Later.get());
    Tokens.EnterTokenStream(std::move(Later), With.size(),
                            /*DisableMacroExpansion=*/true,
                            /*IsReinject=*/false);
  }
  Current = First;
}

Token makeToken(Preprocessor &Tokens, const Token &Model, StringRef Spelling) {
  Token Made;
  Made.startToken();
  Made.setLocation(Model.getLocation());
  Made.setLength(Model.getLength());
  Made.setKind(llvm::StringSwitch<tok::TokenKind>(Spelling)
#define PUNCTUATOR(Name, Text) .Case(Text, tok::Name)
#include "clang/Basic/TokenKinds.def"
                   .Default(tok::identifier));
  if (Made.is(tok::identifier)) {
    Made.setIdentifierInfo(Tokens.getIdentifierInfo(Spelling));
    Made.setKind(Made.getIdentifierInfo()->getTokenID());
  }
  return Made;
}

} // namespace cudalint
