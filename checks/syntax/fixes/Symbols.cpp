#include "checks/lower/Cuda.h"
#include "checks/syntax/fixes/Repairs.h"
#include "checks/syntax/fixes/Stores.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudalint::fixes {

static bool isSymbol(const VarDecl &Variable) {
  return Variable.hasGlobalStorage() &&
         llvm::is_contained({ir::MemorySpace::Device, ir::MemorySpace::Constant,
                             ir::MemorySpace::Managed},
                            lower::memorySpace(Variable));
}

static bool canPassByName(const ValueDecl *Named, const ASTContext &AST) {
  const auto *Variable = dyn_cast_if_present<VarDecl>(Named);
  // The C overloads would take the value of a 'const void *' for the symbol.
  return Variable && isSymbol(*Variable) &&
         !AST.hasSameUnqualifiedType(
             Variable->getType(), AST.getPointerType(AST.VoidTy.withConst()));
}

/// The name in `&symbol` or `array`, under any casts. Empty for anything else.
static StringRef addressedSymbol(const Expr &Pointer, const Site &At) {
  const Expr *Name = Pointer.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Name);
      Address && Address->getOpcode() == UO_AddrOf)
    Name = Address->getSubExpr()->IgnoreParens();
  else if (!Name->getType()->isArrayType())
    return "";
  return canPassByName(At.fixedDeclaration(*Name), At.AST)
             ? At.text(At.textRange(*Name))
             : "";
}

/// The name in "symbol", if it would mean that symbol without the quotes.
static StringRef quotedSymbol(const Expr &Argument, const Site &At) {
  const auto *Text = dyn_cast<StringLiteral>(Argument.IgnoreParenCasts());
  if (!Text || !Text->isOrdinary() || At.isInTemplate() ||
      At.textRange(*Text).isInvalid())
    return "";
  const IdentifierInfo &Name = At.AST.Idents.get(Text->getString());
  const auto *Global =
      At.AST.getTranslationUnitDecl()->lookup(&Name).find_first<VarDecl>();
  return canPassByName(Global, At.AST) && At.isInEveryBuild(*Global) &&
                 At.Texts.sources().isBeforeInTranslationUnit(
                     Global->getLocation(), Text->getBeginLoc()) &&
                 !Name.hadMacroDefinition() && !At.hides(Name.getName()) &&
                 seesEveryMention(Name.getName(), At.outermost(), At)
             ? Name.getName()
             : "";
}

Edits nameSymbol(const Site &At) {
  const ApiCall Call = At.callTaking(api::Role::Symbol);
  const CharSourceRange Range = At.textRange(At.Reported);
  // Only the C++ overloads take a variable, and deduce its type.
  if (!Call || Range.isInvalid() ||
      !Call.Written->getDirectCallee()->getPrimaryTemplate() ||
      At.text(At.textRange(*Call.Written->getCallee())).contains('<'))
    return {};
  StringRef Name = addressedSymbol(At.Reported, At);
  if (Name.empty())
    Name = quotedSymbol(At.Reported, At);
  if (Name.empty())
    return {};
  return {FixItHint::CreateReplacement(Range, Name)};
}

/// The symbol forms take an offset before the direction. Both have defaults.
static FixItHint adaptLastArguments(const ApiCall &Copy, CharSourceRange Kind,
                                    bool IsDefault, const Site &At) {
  const CharSourceRange Size = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Copy[api::Role::Bytes]->getSourceRange()),
      At.Texts.sources(), At.AST.getLangOpts());
  // A comment between the two stays.
  if (IsDefault && !Copy.Is->Asynchronous && Size.isValid() &&
      At.text(CharSourceRange::getCharRange(Size.getEnd(), Kind.getBegin()))
              .trim() == ",")
    return FixItHint::CreateRemoval(
        CharSourceRange::getCharRange(Size.getEnd(), Kind.getEnd()));
  return FixItHint::CreateInsertion(Kind.getBegin(), "0, ");
}

Edits useSymbolForm(const Site &At) {
  const ApiCall Upload = At.callTaking(api::Role::Destination);
  const ApiCall Copy = Upload ? Upload : At.callTaking(api::Role::Source);
  if (!Copy)
    return {};
  const StringRef Form =
      Upload ? Copy.Is->ToSymbolForm : Copy.Is->FromSymbolForm;
  const StringRef Symbol = addressedSymbol(At.Reported, At);
  if (Form.empty() || Symbol.empty() || At.hides(Form))
    return {};

  const Expr &Kind = *Copy[api::Role::Direction];
  const ValueDecl *Given = At.fixedDeclaration(*Kind.IgnoreParenImpCasts());
  const StringRef Usual =
      Upload ? "cudaMemcpyHostToDevice" : "cudaMemcpyDeviceToHost";
  const Expr &OtherEnd =
      *Copy[Upload ? api::Role::Source : api::Role::Destination];
  if (!isa_and_present<EnumConstantDecl>(Given) ||
      !llvm::is_contained<StringRef>(
          {Usual, "cudaMemcpyDeviceToDevice", "cudaMemcpyDefault"},
          Given->getName()) ||
      !addressedSymbol(OtherEnd, At).empty())
    return {};

  const CharSourceRange Callee = At.textRange(*Copy.Written->getCallee()),
                        Pointer = At.textRange(At.Reported),
                        Direction = At.textRange(Kind);
  if (Callee.isInvalid() || Pointer.isInvalid() || Direction.isInvalid())
    return {};
  return {FixItHint::CreateReplacement(Callee, Form),
          FixItHint::CreateReplacement(Pointer, Symbol),
          adaptLastArguments(Copy, Direction, Given->getName() == Usual, At)};
}

} // namespace cudalint::fixes
