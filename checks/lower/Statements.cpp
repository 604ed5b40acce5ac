#include "checks/lower/Constructs.h"

using namespace clang;

namespace cudalint::lower {

/// Destructors run at the end of the code whose scope closes.
static void closeScope(Frame &F, size_t Depth, const Stmt &Code) {
  if (F.Scopes.depth() == Depth)
    return;
  const Located End(F, Code.getEndLoc());
  F.Scopes.pop(Depth);
}

static void scoped(Frame &F, const Stmt *Code) {
  const size_t Depth = F.Scopes.depth();
  statement(F, Code);
  if (Code)
    closeScope(F, Depth, *Code);
}

/// A part of a statement, such as the start of a loop, is not counted apart.
static void clause(Frame &F, const Stmt *Code) {
  if (const auto *Value = dyn_cast_or_null<Expr>(Code))
    evaluateFully(F, *Value);
  else if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Code))
    for (const Decl *Each : Declarations->decls())
      declare(F, *Each);
}

static void test(Frame &F, const Expr *Condition, ir::BlockId IfTrue,
                 ir::BlockId IfFalse) {
  if (!Condition)
    return F.B.jump(IfTrue);
  if (!isa<ExprWithCleanups>(Condition))
    return branchOn(F, *Condition, IfTrue, IfFalse);
  const Located Here(F, Condition->getSourceRange());
  F.branch(evaluateFully(F, *Condition), IfTrue, IfFalse);
}

static void testLoop(Frame &F, const Expr *Condition, ir::BlockId Stay,
                     ir::BlockId Leave) {
  const llvm::SaveAndRestore<uint8_t> Marked(F.B.BranchFlags,
                                             ir::Instruction::LoopTest);
  test(F, Condition, Stay, Leave);
}

static void ifStatement(Frame &F, const IfStmt &Code) {
  clause(F, Code.getInit());
  clause(F, Code.getConditionVariableDeclStmt());
  if (Code.isConsteval())
    return scoped(F,
                  Code.isNegatedConsteval() ? Code.getThen() : Code.getElse());
  F.IsBroken |= Code.getCond()->containsErrors();
  if (F.IsBroken)
    return;
  if (const auto Kept = Code.getNondiscardedCase(F.AST))
    return scoped(F, *Kept);
  const ir::BlockId Then = F.B.newBlock(), Else = F.B.newBlock(),
                    After = F.B.newBlock();
  test(F, Code.getCond(), Then, Else);
  F.B.resume(Then);
  scoped(F, Code.getThen());
  F.B.jump(After);
  F.B.resume(Else);
  scoped(F, Code.getElse());
  F.B.enter(After);
}

static void loopBody(Frame &F, const Stmt *Variable, const Stmt *Body,
                     Frame::Exit Break, ir::BlockId Continue) {
  const size_t Depth = F.Scopes.depth();
  const llvm::SaveAndRestore Outer(F.Break, Break);
  const llvm::SaveAndRestore Next(F.Continue, Frame::Exit{Continue, Depth});
  clause(F, Variable);
  statement(F, Body);
  if (Body)
    closeScope(F, Depth, *Body);
  F.B.enter(Continue);
}

namespace {
struct Loop {
  const Stmt *ConditionVariable;
  const Expr *Condition;
  const Stmt *Body, *Step = nullptr, *Element = nullptr;
};
} // namespace

static void loop(Frame &F, const Loop &Parts) {
  const ir::BlockId Test = F.B.newBlock(), Body = F.B.newBlock(),
                    Step = F.B.newBlock(), Failed = F.B.newBlock(),
                    After = F.B.newBlock();
  const size_t Depth = F.Scopes.depth();
  F.B.enter(Test);
  clause(F, Parts.ConditionVariable);
  testLoop(F, Parts.Condition, Body, Failed);
  F.B.resume(Failed);
  F.Scopes.leave(Depth);
  F.B.jump(After);
  F.B.resume(Body);
  loopBody(F, Parts.Element, Parts.Body, {After, Depth}, Step);
  clause(F, Parts.Step);
  F.Scopes.pop(Depth);
  F.B.jump(Test);
  F.B.resume(After);
}

static void doLoop(Frame &F, const DoStmt &Code) {
  const ir::BlockId Body = F.B.newBlock(), Test = F.B.newBlock(),
                    After = F.B.newBlock();
  F.B.enter(Body);
  loopBody(F, nullptr, Code.getBody(), {After, F.Scopes.depth()}, Test);
  testLoop(F, Code.getCond(), Body, After);
  F.B.resume(After);
}

static void rangeLoop(Frame &F, const CXXForRangeStmt &Code) {
  for (const Stmt *Start : std::initializer_list<const Stmt *>{
           Code.getInit(), Code.getRangeStmt(), Code.getBeginStmt(),
           Code.getEndStmt()})
    clause(F, Start);
  loop(F, {nullptr, Code.getCond(), Code.getBody(), Code.getInc(),
           Code.getLoopVarStmt()});
}

static void testCase(Frame &F, Operand Value, const CaseStmt &Case,
                     ir::BlockId Body) {
  const Located Here(F, Case.getLHS()->getSourceRange());
  const auto Bound = [&](const Expr *Written) {
    // The folded value has lost the enumerator's name.
    const auto *Name = dyn_cast<DeclRefExpr>(Written->IgnoreParenImpCasts());
    const Operand Named = Name ? constantValue(F, *Name->getDecl()) : Operand();
    return Named ? Named : evaluate(F, *Written);
  };
  const ir::BlockId Next = F.B.newBlock();
  if (Case.caseStmtIsGNURange()) {
    const ir::BlockId NotBelow = F.B.newBlock();
    F.branch(F.compute(Operator::Ge, Value, Bound(Case.getLHS())), NotBelow,
             Next);
    F.B.resume(NotBelow);
    F.branch(F.compute(Operator::Le, Value, Bound(Case.getRHS())), Body, Next);
  } else {
    F.branch(F.compute(Operator::Eq, Value, Bound(Case.getLHS())), Body, Next);
  }
  F.B.resume(Next);
}

static void switchStatement(Frame &F, const SwitchStmt &Code) {
  clause(F, Code.getInit());
  clause(F, Code.getConditionVariableDeclStmt());
  const Operand Value = evaluateFully(F, *Code.getCond());
  SmallVector<const SwitchCase *> Cases;
  for (const SwitchCase *Each = Code.getSwitchCaseList(); Each;
       Each = Each->getNextSwitchCase())
    Cases.push_back(Each);
  const ir::BlockId After = F.B.newBlock();
  ir::BlockId Default = After;
  for (const SwitchCase *Each : llvm::reverse(Cases)) {
    const ir::BlockId Body = F.Cases[Each] = F.B.newBlock();
    if (const auto *Case = dyn_cast<CaseStmt>(Each))
      testCase(F, Value, *Case, Body);
    else
      Default = Body;
  }
  F.B.jump(Default);
  const llvm::SaveAndRestore Outer(F.Break,
                                   Frame::Exit{After, F.Scopes.depth()});
  scoped(F, Code.getBody());
  F.B.enter(After);
}

static void jumpOut(Frame &F, Frame::Exit To) {
  F.IsBroken |= !To.Block;
  if (F.IsBroken)
    return;
  F.Scopes.leave(To.Depth);
  F.B.jump(To.Block);
}

/// A goto's block stays open until the scopes at its label are known.
void connectGotos(Frame &F) {
  for (auto &[Label, From] : F.Gotos) {
    const auto To = F.Labels.find(Label);
    F.IsBroken |= To == F.Labels.end();
    if (F.IsBroken)
      return;
    F.B.At = From.At;
    F.B.resume(From.Block);
    F.Scopes.leave(std::move(From.Open), To->second.Open);
    F.B.jump(To->second.Block);
  }
}

void returnValue(Frame &F, const Expr *Value) {
  Operand Result = Value ? evaluateFully(F, *Value, F.Result) : Operand();
  const bool IsScalar =
      !F.Result && F.M[F.Made.Result].Kind != ir::TypeKind::Void;
  Result = IsScalar && Result ? F.convert(Result, F.Made.Result) : Operand();
  F.Scopes.leaveFunction(/*KeepsResult=*/false);
  F.B.end(Opcode::Return, Result ? ArrayRef(Result) : ArrayRef<Operand>());
}

static void returnStatement(Frame &F, const ReturnStmt &Code) {
  const llvm::SaveAndRestore<uint8_t> Marked(F.B.ReturnFlags,
                                             ir::Instruction::Explicit);
  const VarDecl *Named = Code.getNRVOCandidate();
  if (!F.Result || !Named || !Named->isNRVOVariable())
    return returnValue(F, Code.getRetValue());
  // The variable was built in the caller's object.
  F.Scopes.leaveFunction(/*KeepsResult=*/true);
  F.B.end(Opcode::Return);
}

/// Enters the labels in front of a statement, and gives that statement.
static const Stmt *passLabels(Frame &F, const Stmt *Code) {
  while (Code) {
    if (const auto *Case = dyn_cast<SwitchCase>(Code)) {
      const ir::BlockId Body = F.Cases.lookup(Case);
      F.IsBroken |= !Body;
      F.B.enter(Body ? Body : F.B.newBlock());
      Code = Case->getSubStmt();
    } else if (const auto *Label = dyn_cast<LabelStmt>(Code)) {
      F.B.enter(F.B.newBlock());
      F.Labels[Label->getDecl()] = {F.B.current(), F.Scopes.open()};
      Code = Label->getSubStmt();
    } else if (const auto *Marked = dyn_cast<AttributedStmt>(Code)) {
      Code = Marked->getSubStmt();
    } else {
      break;
    }
  }
  return Code;
}

Operand statementExpression(Frame &F, const StmtExpr &Code, Operand Into) {
  const CompoundStmt &Body = *Code.getSubStmt();
  const llvm::SaveAndRestore Fresh(F.BeforeCondition, {});
  const size_t Depth = F.Scopes.depth();
  Operand Result;
  for (const Stmt *Each : Body.body())
    if (Each != Body.body_back() || Code.getType()->isVoidType())
      statement(F, Each);
    else if (const auto *Last = dyn_cast_or_null<Expr>(passLabels(F, Each)))
      Result = evaluateFully(F, *Last, Into);
  closeScope(F, Depth, Body);
  return Into ? Into : Result;
}

/// The caller closes the scope that the statement may open.
static void lowerStatement(Frame &F, const Stmt &Code) {
  switch (Code.getStmtClass()) {
  case Stmt::IfStmtClass:
    return ifStatement(F, cast<IfStmt>(Code));
  case Stmt::SwitchStmtClass:
    return switchStatement(F, cast<SwitchStmt>(Code));
  case Stmt::WhileStmtClass: {
    const auto &While = cast<WhileStmt>(Code);
    return loop(F, {While.getConditionVariableDeclStmt(), While.getCond(),
                    While.getBody()});
  }
  case Stmt::ForStmtClass: {
    const auto &For = cast<ForStmt>(Code);
    clause(F, For.getInit());
    return loop(F, {For.getConditionVariableDeclStmt(), For.getCond(),
                    For.getBody(), For.getInc()});
  }
  case Stmt::DoStmtClass:
    return doLoop(F, cast<DoStmt>(Code));
  case Stmt::CXXForRangeStmtClass:
    return rangeLoop(F, cast<CXXForRangeStmt>(Code));
  case Stmt::BreakStmtClass:
    return jumpOut(F, F.Break);
  case Stmt::ContinueStmtClass:
    return jumpOut(F, F.Continue);
  case Stmt::GotoStmtClass:
    F.Gotos.push_back({cast<GotoStmt>(Code).getLabel(),
                       {F.B.current(), F.Scopes.open(), F.B.At}});
    return F.B.resume(F.B.newBlock());
  case Stmt::IndirectGotoStmtClass:
    unknownCode(F, Code);
    return F.B.end(Opcode::Unreachable);
  case Stmt::ReturnStmtClass:
    return returnStatement(F, cast<ReturnStmt>(Code));
  case Stmt::CXXTryStmtClass: {
    const auto &Try = cast<CXXTryStmt>(Code);
    return tryBlock(F, Try, [&] { statement(F, Try.getTryBlock()); });
  }
  case Stmt::GCCAsmStmtClass:
    return assembly(F, cast<GCCAsmStmt>(Code));
  default:
    if (!directive(F, Code))
      unknownCode(F, Code);
  }
}

void statement(Frame &F, const Stmt *Code) {
  Code = passLabels(F, Code);
  if (!Code || F.IsBroken || isa<NullStmt>(Code))
    return;
  const size_t Depth = F.Scopes.depth();
  if (const auto *Block = dyn_cast<CompoundStmt>(Code)) {
    for (const Stmt *Each : Block->body())
      statement(F, Each);
    return closeScope(F, Depth, *Code);
  }
  const Counted One(F);
  const Located Here(F, Code->getSourceRange());
  if (isa<Expr, DeclStmt>(Code))
    return clause(F, Code);
  lowerStatement(F, *Code);
  closeScope(F, Depth, *Code);
}

} // namespace cudalint::lower
