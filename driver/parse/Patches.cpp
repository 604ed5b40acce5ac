#include "driver/parse/Patches.h"
#include "checks/dialect/Syntax.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace cudalint {
namespace {

Patch patchAt(const SourceManager &Sources, SourceLocation At) {
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(At);
  const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
  return {Entry ? Entry->getName().str() : "", Offset};
}

class Suggester {
public:
  Suggester(Sema &Semantics, const Diagnostic &Error, std::set<Patch> &Patches)
      : Semantics(Semantics), Sources(Semantics.getSourceManager()),
        Error(Error), At(Error.getLocation()), Patches(Patches) {}

  void run() {
    if (At.isInvalid() || Sources.isInSystemHeader(At))
      return;
    switch (Error.getID()) {
    case diag::err_typecheck_pointer_arith_void_type:
      return countInBytes();
    case diag::err_typecheck_ordered_comparison_of_pointer_and_zero:
    case diag::err_typecheck_comparison_of_pointer_integer:
      return castOperands("( long ) (");
    case diag::err_variable_object_no_init:
      return dropInitialiser();
    case diag::err_constexpr_var_requires_const_init:
      return weakenConstexpr();
    case diag::err_template_kw_missing:
    case diag::err_missing_dependent_template_keyword:
      return add(At, "template @");
    case diag::err_ovl_unresolvable:
    case diag::err_bound_member_function:
      return markMemberTemplate();
    case diag::err_missing_type_specifier:
      return addIfAt("main", "int @");
    case diag::err_main_arg_wrong:
      return addIfAt("main", "__cuda_lint_main");
    case diag::err_main_returns_nonint:
      return renameMain();
    case diag::err_ovl_diff_return_type:
      // Code for older GPUs has its own of those that newer ones brought.
      return addIfAt("atomicAdd", "__cuda_lint_atomicAdd");
    case diag::err_undeclared_var_use:
      return lookInDependentBase();
    default:
      return;
    }
  }

private:
  void add(SourceLocation Where, const Twine &Replacement) {
    Patch Added = patchAt(Sources, Where);
    Added.Replacement = Replacement.str();
    Patches.insert(std::move(Added));
  }

  StringRef textFrom(SourceLocation Where) const {
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Where);
    return Sources.getBufferData(File).substr(Offset);
  }

  SourceLocation past(size_t Bytes) const {
    return Sources.getSpellingLoc(At).getLocWithOffset(Bytes);
  }

  void addIfAt(StringRef Word, StringRef Replacement) {
    if (textFrom(At).starts_with(Word))
      add(At, Replacement);
  }

  void renameMain() {
    if (const size_t Name = textFrom(At).take_front(20).find("main");
        Name != StringRef::npos)
      add(past(Name), "__cuda_lint_main");
  }

  void castOperands(StringRef Cast) {
    for (const CharSourceRange &Operand : Error.getRanges())
      if (Operand.getBegin() == Operand.getEnd()) {
        add(Operand.getBegin(), Cast + " @ )");
      } else {
        add(Operand.getBegin(), Cast + " @");
        add(Operand.getEnd(), "@ )");
      }
  }

  /// GCC takes the size of void to be 1.
  void countInBytes() {
    const StringRef Operator = textFrom(At).take_front(2);
    castOperands(llvm::is_contained({"+=", "-=", "++", "--"}, Operator)
                     ? "( char * & ) ("
                     : "( char * ) (");
  }

  /// GCC lets an array of variable length have an initialiser.
  void dropInitialiser() {
    bool Inside = false;
    for (std::optional<Token> Next = nextToken(Sources.getSpellingLoc(At));
         Next && !Next->isOneOf(tok::semi, tok::eof);
         Next = nextToken(Next->getLocation())) {
      if (Inside |= Next->isOneOf(tok::equal, tok::l_brace); Inside)
        add(Next->getLocation(), "");
      if (Next->is(tok::r_brace))
        return;
    }
  }

  std::optional<Token> nextToken(SourceLocation After) const {
    return Lexer::findNextToken(After, Sources, Semantics.getLangOpts());
  }

  /// nvcc reads a.f<N>(x) as a call even if the type of a depends on a
  /// parameter. Clang sees two comparisons.
  void markMemberTemplate() {
    const SourceLocation Name = Sources.getSpellingLoc(At);
    const std::optional<Token> Next = nextToken(Name),
                               Before = Lexer::findPreviousToken(
                                   Name, Sources, Semantics.getLangOpts(),
                                   /*IncludeComments=*/false);
    if (Next && Next->is(tok::less) && Before &&
        Before->isOneOf(tok::period, tok::arrow))
      add(At, "template @");
  }

  /// GCC folds sqrt() and the like in a constant expression.
  void weakenConstexpr() {
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(At);
    const StringRef Before = Sources.getBufferData(File).take_front(Offset);
    const size_t Keyword = Before.rfind("constexpr");
    if (Keyword != StringRef::npos && !Before.substr(Keyword).contains(';'))
      add(Sources.getComposedLoc(File, Keyword), "const");
  }

  /// nvcc once found the members of a base that depends on a parameter.
  void lookInDependentBase() {
    const auto *Method = dyn_cast<CXXMethodDecl>(Semantics.CurContext);
    if (Method && Method->isInstance() &&
        Method->getParent()->hasAnyDependentBases())
      add(At, "this -> @");
  }

  Sema &Semantics;
  const SourceManager &Sources;
  const Diagnostic &Error;
  SourceLocation At;
  std::set<Patch> &Patches;
};

} // namespace

void suggestPatches(Sema &Semantics, const Diagnostic &Error,
                    std::set<Patch> &Patches) {
  Suggester(Semantics, Error, Patches).run();
}

void Patcher::operator()(Token &Current) {
  if (Inserted > 0) {
    --Inserted;
    return;
  }
  if (Patches.empty() || Current.isAnnotation() || Current.is(tok::eof))
    return;
  const Patch Here = patchAt(Tokens.getSourceManager(), Current.getLocation());
  SmallVector<Token> Result = {Current};
  bool Changed = false;
  for (auto Each = Patches.lower_bound(Here);
       Each != Patches.end() && Each->File == Here.File &&
       Each->Offset == Here.Offset;
       ++Each) {
    SmallVector<StringRef> Words;
    StringRef(Each->Replacement).split(Words, ' ', -1, /*KeepEmpty=*/false);
    SmallVector<Token> Wider;
    for (const StringRef Word : Words)
      if (Word == "@")
        Wider.append(Result);
      else
        Wider.push_back(makeToken(Tokens, Current, Word));
    Result = std::move(Wider);
    Changed = true;
  }
  if (Changed && !Result.empty()) {
    replaceToken(Tokens, Current, Result);
    Inserted = Result.size() - 1;
  } else if (Changed && !Tokens.isBacktrackEnabled()) {
    Tokens.Lex(Current);
    (*this)(Current);
  }
}

} // namespace cudalint
