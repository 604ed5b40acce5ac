#include "checks/dialect/Syntax.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {
namespace {

class Mender {
public:
  Mender(Preprocessor &Tokens, std::function<void(const Token &)> Observe)
      : Tokens(Tokens), Observe(std::move(Observe)) {}

  void operator()(const Token &Lexed) {
    if (Mending)
      return;
    const llvm::SaveAndRestore Guard(Mending, true);
    // The watcher is handed the very token that the parser is about to read.
    Token &Current = const_cast<Token &>(Lexed);
    if (!Tokens.isBacktrackEnabled())
      mend(Current);
    followLaunch(Current);
    Previous = Current.getKind();
    if (Observe)
      Observe(Current);
  }

private:
  void mend(Token &Current) {
    // nvcc only warns of a misplaced "#pragma unroll", or of a bad count.
    while (Current.is(tok::annot_pragma_loop_hint))
      Tokens.Lex(Current);

    if (Current.is(tok::lessless) &&
        Previous != tok::kw_operator)
      joinChevrons(Current, '<', tok::lesslessless);
    else if (!InLaunch || Depth > 0)
      return;
    else if (Current.isOneOf(tok::greater, tok::greatergreater))
      joinChevrons(Current, '>', tok::greatergreatergreater);
    else if (Current.is(tok::l_brace) &&
             (Previous == tok::lesslessless || Previous == tok::comma))
      nameType(Current);
  }

  /// "<< <" and "> > >".
  void joinChevrons(Token &Current, char Chevron, tok::TokenKind Whole) {
    const char *Next = Tokens.getSourceManager().getCharacterData(Current.getLocation()) + Current.getLength();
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
    auto Later = std::make_unique<Token[]>(1);
    Later[0] = Brace;
    Tokens.EnterTokenStream(std::move(Later), 1, /*DisableMacroExpansion=*/true,
                            /*IsReinject=*/false);
    Brace.setKind(tok::identifier);
    Brace.setIdentifierInfo(
        Tokens.getIdentifierInfo(Types[std::min(Argument, 3U)]));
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
  std::function<void(const Token &)> Observe;
  tok::TokenKind Previous = tok::unknown;
  bool Mending = false, InLaunch = false;
  /// Within a launch's configuration: open brackets, and commas passed.
  unsigned Depth = 0, Argument = 0;
};

} // namespace

void acceptNvccSyntax(Preprocessor &Tokens,
                      std::function<void(const Token &)> Observe) {
  if (Tokens.getLangOpts().CUDA)
    Tokens.setTokenWatcher(Mender(Tokens, std::move(Observe)));
  else if (Observe)
    Tokens.setTokenWatcher(std::move(Observe));
}

} // namespace cudalint
