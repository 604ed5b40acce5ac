#include "checks/models/Dim3.h"
#include "checks/syntax/Rule.h"

using namespace clang;
using namespace clang::ast_matchers;

namespace cudalint::syntax {
namespace {

class CommaInDim3 : public Rule {
public:
  explicit CommaInDim3(const RuleContext &Context) : Rule(Context) {
    const auto Comma = binaryOperator(
        hasOperatorName(","),
        hasLHS(expr(unless(hasType(voidType()))).bind("dropped")));
    on(cxxConstructExpr(
           argumentCountIs(3), hasArgument(1, cxxDefaultArgExpr()),
           hasDeclaration(cxxConstructorDecl(ofClass(hasName(api::Dim3Name)))),
           has(ignoringImpCasts(
               parenExpr(ignoringParens(Comma)).bind("list")))),
       [this](const BoundNodes &Nodes) {
         if (!Nodes.getNodeAs<Expr>("dropped")->HasSideEffects(
                 ast(), /*IncludePossibleEffects=*/false))
           report(Nodes.getNodeAs<Expr>("list")->getSourceRange(),
                  "this is a comma expression, so the dim3 gets only its "
                  "last value, as x")
               .advise("write 'dim3' before the opening bracket");
       });
  }
};

} // namespace

CUDA_DEFINE_SYNTAX_RULE(CommaInDim3)

} // namespace cudalint::syntax
