#include "checks/syntax/fixes/Convergence.h"
#include "checks/lower/Cuda.h"
#include "checks/syntax/Functions.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace clang;

namespace cudalint::fixes {

bool isCallOf(StringRef Name, const Stmt *Code) {
  const auto *Call = dyn_cast_if_present<CallExpr>(Code);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() && Callee->getName() == Name &&
         (Callee->isImplicit() ||
          Callee->getASTContext().getSourceManager().isInSystemHeader(
              Callee->getLocation()));
}

namespace {

/// Starts from the hope that all threads agree, and walks the function until
/// no more variables or loops turn out to differ between them.
class ConvergenceSearch {
public:
  ConvergenceSearch(const FunctionDecl &Function, const ParentMap &Parents)
      : Function(Function), Parents(Parents),
        IsKernel(lower::executionSpace(Function) ==
                 ir::ExecutionSpace::Kernel) {}

  llvm::DenseSet<const Stmt *> run() && {
    if (!IsKernel)
      Varying.insert_range(Function.parameters());
    size_t Known = 0;
    do {
      Known = Varying.size() + Split.size();
      Convergent.clear();
      HasLeft = false;
      visit(*Function.getBody(), /*IsApart=*/!IsKernel);
    } while (Known != Varying.size() + Split.size());
    if (IsUnstructured)
      Convergent.clear();
    return std::move(Convergent);
  }

private:
  static bool isLoop(const Stmt &Code) {
    return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Code);
  }

  /// What decides which of its parts run, and how often.
  static const Expr *conditionOf(const Stmt &Code) {
    if (const auto *Logical = dyn_cast<BinaryOperator>(&Code))
      return Logical->isLogicalOp() ? Logical->getLHS() : nullptr;
    return llvm::TypeSwitch<const Stmt *, const Expr *>(&Code)
        .Case<IfStmt, SwitchStmt, ForStmt, WhileStmt, DoStmt, CXXForRangeStmt,
              AbstractConditionalOperator>(
            [](const auto *Each) { return Each->getCond(); })
        .Default([](const Stmt *) { return nullptr; });
  }

  bool isUniform(const ValueDecl &Named) const {
    const auto *Variable = dyn_cast<VarDecl>(&Named);
    if (!Variable)
      return isa<EnumConstantDecl>(Named);
    if (lower::memorySpace(*Variable) == ir::MemorySpace::Builtin)
      return Variable->getName() != "threadIdx";
    return Variable->isUsableInConstantExpressions(Function.getASTContext()) ||
           (Variable->getDeclContext() == &Function &&
            Variable->hasLocalStorage() &&
            lower::memorySpace(*Variable) == ir::MemorySpace::Host &&
            !Variable->getType()->isReferenceType() &&
            !Varying.contains(Variable));
  }

  /// What is loaded from memory, or comes from a call, may differ.
  bool isUniform(const Stmt *Code) const {
    const auto *Value = dyn_cast_if_present<Expr>(Code);
    if (!Value)
      return !Code;
    const auto IsUniform = [&](const Stmt *Part) { return isUniform(Part); };
    if (const auto *Name = dyn_cast<DeclRefExpr>(Value))
      return isUniform(*Name->getDecl());
    if (const auto *Member = dyn_cast<MemberExpr>(Value))
      return !Member->isArrow() &&
             !Member->getMemberDecl()->getType()->isReferenceType() &&
             isUniform(Member->getBase());
    if (const auto *Unary = dyn_cast<UnaryOperator>(Value))
      return Unary->getOpcode() != UO_Deref &&
             Unary->getOpcode() != UO_AddrOf && isUniform(Unary->getSubExpr());
    if (isCallOf("min", Value) || isCallOf("max", Value))
      return llvm::all_of(cast<CallExpr>(Value)->arguments(), IsUniform);
    if (isa<ParenExpr, CastExpr, BinaryOperator, ConditionalOperator, FullExpr,
            MaterializeTemporaryExpr>(Value))
      return llvm::all_of(Value->children(), IsUniform);
    return Value->isIntegerConstantExpr(Function.getASTContext());
  }

  /// A variable stays uniform only while it is read, or all threads assign it
  /// the same value.
  void visitName(const DeclRefExpr &Name, bool IsApart) {
    const Stmt *Use = &Name, *User = Parents.getParent(Use);
    while (isa_and_present<ParenExpr, MemberExpr>(User))
      Use = std::exchange(User, Parents.getParent(User));
    const auto *Cast = dyn_cast_if_present<CastExpr>(User);
    const auto *Unary = dyn_cast_if_present<UnaryOperator>(User);
    const auto *Binary = dyn_cast_if_present<BinaryOperator>(User);
    if (Name.getType().isConstQualified() ||
        (Cast && (Cast->getCastKind() == CK_LValueToRValue ||
                  (Cast->isGLValue() && Cast->getType().isConstQualified()))))
      return;
    const bool IsAssigned =
        (Unary && Unary->isIncrementDecrementOp()) ||
        (Binary && Binary->isAssignmentOp() && Binary->getLHS() == Use);
    if (IsApart || !IsAssigned || !isUniform(User))
      Varying.insert(Name.getDecl());
  }

  /// Only some threads take the jump, so they miss the rest of what it leaves.
  void visitJump(const Stmt &Jump) {
    HasLeft |= isa<ReturnStmt>(Jump);
    for (const Stmt *Outer = &Jump; Outer; Outer = Parents.getParent(Outer))
      if (isLoop(*Outer) ||
          (isa<SwitchStmt>(Outer) && !isa<ContinueStmt>(Jump))) {
        Split.insert(Outer);
        if (!isa<ReturnStmt>(Jump))
          return;
      }
  }

  /// A block that has a barrier already, and no jump, is run by all threads.
  static bool holdsBarrier(const CompoundStmt &Block) {
    if (llvm::none_of(Block.body(), [](const Stmt *Each) {
          return isCallOf("__syncthreads", Each);
        }))
      return false;
    bool Jumps = false;
    syntax::forEachPart(Block, [&](const Stmt &Part) {
      Jumps |= isa<ReturnStmt, BreakStmt, ContinueStmt>(Part) &&
               !(isa<ReturnStmt>(Part) && &Part == Block.body_back());
    });
    return !Jumps;
  }

  void visitBlock(const CompoundStmt &Block, bool IsApart) {
    const bool IsTogether = !IsApart || holdsBarrier(Block);
    for (const Stmt *Each : Block.body()) {
      visit(*Each, !IsTogether || (IsApart && isa<ReturnStmt>(Each)));
      if (IsTogether && !HasLeft)
        Convergent.insert(Each);
    }
  }

  void visit(const Stmt &Code, bool IsApart) {
    IsApart |= HasLeft || Split.contains(&Code);
    if (const auto *Block = dyn_cast<CompoundStmt>(&Code))
      return visitBlock(*Block, IsApart);
    IsApart |= !isUniform(conditionOf(Code));
    IsUnstructured |= isa<GotoStmt, IndirectGotoStmt>(Code);
    if (const auto *Ptx = dyn_cast<GCCAsmStmt>(&Code))
      IsUnstructured |= StringRef(Ptx->getAsmString()).contains("exit");
    if (const auto *Name = dyn_cast<DeclRefExpr>(&Code))
      visitName(*Name, IsApart);
    if (IsApart && isa<ReturnStmt, BreakStmt, ContinueStmt>(Code))
      visitJump(Code);
    if (const auto *Declarations = dyn_cast<DeclStmt>(&Code))
      for (const Decl *Each : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Each);
            Variable && !isUniform(Variable->getInit()))
          Varying.insert(Variable);
    const auto *Lambda = dyn_cast<LambdaExpr>(&Code);
    for (const Stmt *Child : Code.children())
      if (Child && !(Lambda && Child == Lambda->getBody()))
        visit(*Child, IsApart);
  }

  const FunctionDecl &Function;
  const ParentMap &Parents;
  const bool IsKernel;
  llvm::DenseSet<const ValueDecl *> Varying;
  /// The loops and switches that some threads leave before others.
  llvm::DenseSet<const Stmt *> Split;
  llvm::DenseSet<const Stmt *> Convergent;
  /// Some threads may have returned by now.
  bool HasLeft = false;
  bool IsUnstructured = false;
};

} // namespace

llvm::DenseSet<const Stmt *> convergentStatements(const FunctionDecl &Function,
                                                  const ParentMap &Parents,
                                                  SourceTexts &Texts) {
  // Another build may return early.
  if (Texts.hasConditional(Function.getBody()->getSourceRange()))
    return {};
  return ConvergenceSearch(Function, Parents).run();
}

} // namespace cudalint::fixes
