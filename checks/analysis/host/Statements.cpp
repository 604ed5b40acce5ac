// Control flow: branches, loops and jumps.

#include "checks/analysis/host/Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::host {

// Iterations that are followed one by one before one stands for the rest. Two
// show what an iteration leaves for the next.
static constexpr unsigned CountedIterations = 8, UncountedIterations = 2;

void Interpreter::execute(const Stmt *Code) {
  if (!Code)
    return;
  const bool MayHoldLabel = isa<CompoundStmt, SwitchCase, LabelStmt>(Code);
  if (!step() && !(MayHoldLabel && !Top->Waiting.empty()))
    return;
  if (auto Arrived = Top->Waiting.find(Code); Arrived != Top->Waiting.end()) {
    World.join(std::move(Arrived->second));
    Top->Waiting.erase(Arrived);
  }

  const size_t Outer = Cleanups.size();
  switch (Code->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    for (const Stmt *Each : Code->children())
      execute(Each);
    return endScope(Outer);
  case Stmt::DeclStmtClass:
    for (const Decl *Each : cast<DeclStmt>(Code)->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        declare(*Variable);
    return;
  case Stmt::IfStmtClass:
    executeIf(*cast<IfStmt>(Code));
    return endScope(Outer);
  case Stmt::SwitchStmtClass:
    executeSwitch(*cast<SwitchStmt>(Code));
    return endScope(Outer);
  case Stmt::ForStmtClass: {
    const auto *For = cast<ForStmt>(Code);
    execute(For->getInit());
    executeLoop({For, For->getConditionVariableDeclStmt(), For->getCond(),
                 nullptr, For->getBody(), For->getInc()});
    return endScope(Outer);
  }
  case Stmt::CXXForRangeStmtClass: {
    const auto *For = cast<CXXForRangeStmt>(Code);
    for (const Stmt *Each : std::initializer_list<const Stmt *>{
             For->getInit(), For->getRangeStmt(), For->getBeginStmt(),
             For->getEndStmt()})
      execute(Each);
    executeLoop({For, nullptr, For->getCond(), For->getLoopVarStmt(),
                 For->getBody(), For->getInc()});
    return endScope(Outer);
  }
  case Stmt::WhileStmtClass: {
    const auto *While = cast<WhileStmt>(Code);
    return executeLoop({While, While->getConditionVariableDeclStmt(),
                        While->getCond(), nullptr, While->getBody(), nullptr});
  }
  case Stmt::DoStmtClass: {
    const auto *Do = cast<DoStmt>(Code);
    return executeLoop(
        {Do, nullptr, Do->getCond(), nullptr, Do->getBody(), nullptr, false});
  }
  case Stmt::ReturnStmtClass:
    return executeReturn(*cast<ReturnStmt>(Code));
  case Stmt::BreakStmtClass:
    if (!Top->Exits.empty())
      jump(Top->Exits.back()->Broken, Top->Exits.back()->Cleanups);
    return;
  case Stmt::ContinueStmtClass:
    for (Exit *Each : llvm::reverse(Top->Exits))
      if (Each->IsLoop)
        return jump(Each->Continued, Each->Cleanups);
    return;
  case Stmt::GotoStmtClass:
    // Which scopes a goto leaves is not worked out, so their objects are given
    // up. One that jumps back is never taken up again.
    for (size_t Each = Top->Cleanups; Each < Outer; ++Each)
      if (Cleanups[Each].Type.isDestructedType())
        World.escape(Cleanups[Each].Address);
    return jump(Top->Waiting[cast<GotoStmt>(Code)->getLabel()->getStmt()],
                Outer);
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    return execute(cast<SwitchCase>(Code)->getSubStmt());
  case Stmt::LabelStmtClass:
    return execute(cast<LabelStmt>(Code)->getSubStmt());
  case Stmt::AttributedStmtClass:
    return execute(cast<AttributedStmt>(Code)->getSubStmt());
  case Stmt::CXXTryStmtClass:
    return execute(cast<CXXTryStmt>(Code)->getTryBlock());
  case Stmt::NullStmtClass:
    return;
  default:
    if (const auto *Expression = dyn_cast<Expr>(Code))
      evaluate(Expression);
    else
      executeUnknown(*Code);
    return endScope(Outer);
  }
}

void Interpreter::executeScoped(const Stmt *Code) {
  const size_t Outer = Cleanups.size();
  execute(Code);
  endScope(Outer);
}

/// Inline assembly and OpenMP regions may change whatever they name.
void Interpreter::executeUnknown(const Stmt &Code) {
  SmallVector<const Stmt *> Left = {&Code};
  while (!Left.empty()) {
    const Stmt *Next = Left.pop_back_val();
    if (!Next)
      continue;
    llvm::append_range(Left, Next->children());
    if (const auto *Captured = dyn_cast<CapturedStmt>(Next))
      Left.push_back(Captured->getCapturedStmt());
    else if (isa<CXXThisExpr>(Next))
      World.escape(Top->This);
    else if (const auto *Name = dyn_cast<DeclRefExpr>(Next))
      World.escape(Top->Variables.lookup(Name->getDecl()));
  }
  if (!isa<AsmStmt>(Code))
    forgetWorld(true);
}

static void collectAtoms(const Integer &From, llvm::DenseSet<uint64_t> &Into) {
  for (const Integer::Term &Term : From.terms())
    for (const auto &Part : Term.Atoms)
      if (Into.insert(Part->Id).second) {
        collectAtoms(Part->Left, Into);
        collectAtoms(Part->Right, Into);
      }
}

State Interpreter::split(const Integer &Condition, bool OfLoop) {
  const std::optional<bool> Decided = World.Now.Taken.decide(Condition);
  if (Decided)
    return *Decided ? State() : std::exchange(World.Now, State());
  if (!OfLoop && !onDevice())
    collectAtoms(Condition, TestedAtoms);
  State Otherwise = World.Now;
  World.Now.Taken.assume(Condition, OfLoop);
  Otherwise.Taken.assume(Integer::isZero(Condition), OfLoop);
  return Otherwise;
}

State Interpreter::branch(const Expr *Condition, bool OfLoop) {
  const Expr *Bare = Condition->IgnoreParenImpCasts();
  const auto *Unary = dyn_cast<UnaryOperator>(Bare);
  const auto *Binary = dyn_cast<BinaryOperator>(Bare);
  const size_t Outer = Cleanups.size();
  State Otherwise;
  if (Unary && Unary->getOpcode() == UO_LNot) {
    Otherwise = branch(Unary->getSubExpr(), OfLoop);
    std::swap(Otherwise, World.Now);
  } else if (Binary && Binary->getOpcode() == BO_LAnd) {
    State Early = branch(Binary->getLHS(), OfLoop);
    Otherwise = branch(Binary->getRHS(), OfLoop);
    std::swap(Otherwise, World.Now);
    World.join(std::move(Early));
    std::swap(Otherwise, World.Now);
  } else if (Binary && Binary->getOpcode() == BO_LOr) {
    State Early = branch(Binary->getLHS(), OfLoop);
    std::swap(Early, World.Now);
    Otherwise = branch(Binary->getRHS(), OfLoop);
    World.join(std::move(Early));
  } else {
    const Integer Holds = truth(evaluate(Condition));
    endScope(Outer);
    Otherwise = split(Holds, OfLoop);
  }
  return Otherwise;
}

void Interpreter::executeIf(const IfStmt &If) {
  execute(If.getInit());
  execute(If.getConditionVariableDeclStmt());
  if (If.isConsteval())
    return executeScoped(If.isNegatedConsteval() ? If.getThen() : If.getElse());
  State Other = branch(If.getCond());
  executeScoped(If.getThen());
  std::swap(Other, World.Now);
  executeScoped(If.getElse());
  World.join(std::move(Other));
}

void Interpreter::executeSwitch(const SwitchStmt &Switch) {
  execute(Switch.getInit());
  execute(Switch.getConditionVariableDeclStmt());
  const Value Tested = evaluate(Switch.getCond());
  Exit After{Cleanups.size(), false};
  const SwitchCase *Default = nullptr;
  for (const SwitchCase *Each = Switch.getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Each);
    if (!Case) {
      Default = Each;
      continue;
    }
    const Value Label = Case->getRHS() ? Value() : evaluate(Case->getLHS());
    State Rest = split(
        truth(compare(BO_EQ, Tested, Label, Switch.getCond()->getType())));
    if (World.Now.Reachable)
      Top->Waiting[Case] = std::move(World.Now);
    World.Now = std::move(Rest);
  }
  (Default ? Top->Waiting[Default] : After.Broken) =
      std::exchange(World.Now, State());

  Top->Exits.push_back(&After);
  executeScoped(Switch.getBody());
  Top->Exits.pop_back();
  World.join(std::move(After.Broken));
}

void Interpreter::executeLoop(const Loop &Parts) {
  Exit After{Cleanups.size(), true};
  bool Counted = true;
  auto Test = [&] {
    execute(Parts.Declaration);
    if (!Parts.Condition)
      return;
    State Done = branch(Parts.Condition, true);
    Counted &= !(Done.Reachable && World.Now.Reachable);
    std::swap(After.Broken, World.Now);
    World.join(std::move(Done));
    std::swap(After.Broken, World.Now);
  };
  auto Iterate = [&] {
    execute(Parts.Element);
    execute(Parts.Body);
    endScope(After.Cleanups);
    World.join(std::exchange(After.Continued, State()));
    execute(Parts.Increment);
  };
  auto IsEnough = [&](unsigned Done) {
    if (onDevice() || Steps > Budget / 2 ||
        !Shared.Graph.leadsToCuda(*Parts.Whole))
      return true;
    return Done >= (Counted && !After.Broken.Reachable && LoopDepth == 1
                        ? CountedIterations
                        : UncountedIterations);
  };

  // The do-while(0) of a macro is no level of nesting.
  llvm::SaveAndRestore Nesting(LoopDepth, LoopDepth + Parts.TestsFirst);
  Top->Exits.push_back(&After);
  if (Parts.TestsFirst)
    Test();
  for (unsigned Done = 1; World.Now.Reachable; ++Done) {
    const State Earlier = World.Now;
    Iterate();
    Test();
    if (!World.Now.Reachable || !IsEnough(Done))
      continue;
    World.generalise(Earlier);
    Test();
    Iterate();
    Test();
    // A loop that counts its way out has not been seen to end, but it does.
    if (Parts.Condition && !After.Broken.Reachable &&
        !Parts.Condition->isEvaluatable(AST))
      After.Broken = World.Now;
    break;
  }
  Top->Exits.pop_back();
  World.Now = State();
  endScope(After.Cleanups);
  World.Now = std::move(After.Broken);
}

void Interpreter::executeReturn(const ReturnStmt &Return) {
  const size_t Outer = Cleanups.size();
  const VarDecl *Named = Return.getNRVOCandidate();
  const Expr *Given = Return.getRetValue();
  if (Given && !(Named && Named->isNRVOVariable()))
    initialise(Top->Result, Top->Function->getReturnType(), Given);
  if (Given && onDevice())
    for (const Value &Each : World.valuesAt(Top->Result))
      if (isOwnVariable(Each))
        tell(&Observer::onDeparture, {World.here(Given->getBeginLoc()), Each});
  endScope(Outer);
  runDestructors(Top->Cleanups);
  // Once the paths have joined, a release on one hides its absence on another.
  if (Top->Function->getReturnType()->isVoidType() && !World.Stack->Caller &&
      !WholeProgram && !onDevice() && World.Now.Reachable &&
      !Shared.Graph.isCalled(*Top->Function) &&
      !World.Now.Taken.hasLostCondition())
    findLeaks({});
  jump(Top->Returned, Cleanups.size());
}

void Interpreter::runDestructors(size_t CleanupsKept) {
  for (size_t Each = Cleanups.size(); Each > CleanupsKept; --Each)
    if (Cleanups[Each - 1].Type.isDestructedType()) {
      const Cleanup Due = Cleanups[Each - 1];
      destroy(Due.Address, Due.Type, Due.At);
    }
}

void Interpreter::jump(State &To, size_t CleanupsKept) {
  runDestructors(CleanupsKept);
  World.join(std::move(To));
  To = std::exchange(World.Now, State());
}

} // namespace cudalint::host
