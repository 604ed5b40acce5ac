#include "checks/analysis/Program.h"
#include "checks/rules/HostRule.h"

using namespace clang;

namespace cudalint {
namespace {

class NotASymbol : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Made) override {
    const Operand *Given = Made[Role::Symbol];
    const Object *Target = Given ? Given->Is.Target : nullptr;
    if (!Target || (Target->space() == Space::Unknown && !Target->Allocator))
      return;
    const bool IsSymbol = Target->Declaration &&
                          isSymbol(*Target->Declaration) &&
                          Target->In != Space::Device;
    if (IsSymbol && Given->Is.Amount.constant().value_or(0) == 0)
      return;
    Report Found =
        flag(Given->Written,
             formatv("{0} needs the device variable itself, but {1} is {2}",
                     Made.Is.Name, quoted(Given->Written),
                     IsSymbol ? "a part of one" : "something else"));
    Found.origin(Given->Is).advise(
        IsSymbol ? "pass the whole variable and an offset"
                 : "pass the name of a __device__ or __constant__ variable");
    if (const std::optional<StringRef> Name = symbolMeant(Given->Written))
      Found.fix({replace(Given->Written->getSourceRange(), *Name)});
  }

private:
  std::optional<StringRef> symbolMeant(const Expr *Written) const {
    auto IsSymbol = [](const Decl *Named) {
      return isa<VarDecl>(Named) && isSymbol(*cast<VarDecl>(Named));
    };
    if (const DeclRefExpr *Name = namedVariable(Written))
      return IsSymbol(Name->getDecl()) ? spelling(Name->getSourceRange())
                                       : std::nullopt;
    const auto *Text = dyn_cast<StringLiteral>(Written->IgnoreParenCasts());
    if (Text && Text->isOrdinary() &&
        llvm::any_of(
            ast().getTranslationUnitDecl()->lookup(
                &ast().Idents.get(Text->getString())),
            [&](const Decl *Each) {
              return IsSymbol(Each) &&
                     ast().getSourceManager().isBeforeInTranslationUnit(
                         Each->getLocation(), Written->getBeginLoc());
            }))
      return Text->getString();
    return std::nullopt;
  }
};

} // namespace

CUDA_DEFINE_RULE(NotASymbol)

} // namespace cudalint
