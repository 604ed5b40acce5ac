#include "driver/parse/BrokenCode.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Lex/Token.h"

using namespace clang;

namespace cudalint {
namespace {

class Marker : public DynamicRecursiveASTVisitor {
public:
  Marker(ArrayRef<BrokenCode::SeenToken> Tokens,
         const llvm::SetVector<FunctionDecl *> &HoldErrors)
      : Tokens(Tokens), HoldErrors(HoldErrors) {
    ShouldVisitTemplateInstantiations = true;
    ShouldWalkTypesOfTypeLocs = false;
    for (const auto &[Index, Each] : llvm::enumerate(Tokens))
      Position.try_emplace(Each.At, Index);
  }

  bool VisitFunctionDecl(FunctionDecl *Function) override {
    FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
    if (HoldErrors.contains(Function) || HoldErrors.contains(Pattern) ||
        (Function->doesThisDeclarationHaveABody() &&
         lacksCode(Function->getBody())))
      Broken.push_back(Function);
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    return VisitFunctionDecl(Lambda->getCallOperator());
  }

  std::vector<FunctionDecl *> Broken;

private:
  bool hasNameBetween(SourceLocation After, SourceLocation Before) const {
    const auto First = Position.find(After), Last = Position.find(Before);
    if (First == Position.end() || Last == Position.end())
      return false;
    for (size_t I = First->second + 1; I < Last->second; ++I)
      if (Tokens[I].IsName)
        return true;
    return false;
  }

  bool lacksCode(const Stmt *Code) const {
    if (!Code)
      return false;
    if (const auto *Block = dyn_cast<CompoundStmt>(Code)) {
      SourceLocation Reached = Block->getLBracLoc();
      for (const Stmt *Each : Block->body())
        if (hasNameBetween(std::exchange(Reached, Each->getEndLoc()),
                           Each->getBeginLoc()))
          return true;
      if (hasNameBetween(Reached, Block->getRBracLoc()))
        return true;
    }
    return llvm::any_of(Code->children(),
                        [&](const Stmt *Child) { return lacksCode(Child); });
  }

  ArrayRef<BrokenCode::SeenToken> Tokens;
  const llvm::SetVector<FunctionDecl *> &HoldErrors;
  llvm::DenseMap<SourceLocation, size_t> Position;
};

} // namespace

void BrokenCode::see(const Token &Lexed) {
  Tokens.push_back({Lexed.getLocation(), Lexed.is(tok::identifier)});
}

void BrokenCode::mark(ASTContext &Context,
                      const llvm::SetVector<FunctionDecl *> &HoldErrors) const {
  Marker Search(Tokens, HoldErrors);
  for (Decl *D : Context.getTraversalScope())
    Search.TraverseDecl(D);
  for (FunctionDecl *Function : Search.Broken)
    Function->setInvalidDecl();
}

} // namespace cudalint
