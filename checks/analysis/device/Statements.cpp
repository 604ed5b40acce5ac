#include "checks/analysis/device/Executor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::device {

constexpr unsigned StepBudget = 60'000;

void Executor::execute(const FunctionDecl &Kernel,
                       ArrayRef<KnownArgument> Arguments) {
  Frame Outermost{&Kernel};
  Top = &Outermost;
  for (const ParmVarDecl *Parameter : Kernel.parameters()) {
    const QualType Type = Parameter->getType();
    const Term *Address = allocate(Type, Parameter);
    Memory.store({Address->Target, 0, sizeOf(Type)},
                 typed(Make.symbol(), Type, Parameter), Here);
    for (const KnownArgument &Known : Arguments)
      if (Known.Parameter == Parameter->getFunctionScopeIndex())
        Memory.store({Address->Target, Known.Offset, Known.Size}, Known.Value,
                     Here);
    Outermost.Addresses[Parameter] =
        Type->isReferenceType() ? load(Address, Type, nullptr) : Address;
  }
  run(Kernel.getBody());
  Top = nullptr;
}

/// Whether there is anything to do, and budget to do it with.
bool Executor::step() {
  if (++Run.Steps > StepBudget && Run.Complete) {
    Run.Exhausted = true;
    abandon();
  }
  return Here && Run.Complete;
}

void Executor::abandon() { Run.Complete = false; }

void Executor::run(const Stmt *Code) {
  if (!Code || !step())
    return;
  if (const auto *Value = dyn_cast<Expr>(Code)) {
    evaluate(Value);
    return;
  }
  switch (Code->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    return runBlock(*cast<CompoundStmt>(Code));
  case Stmt::DeclStmtClass:
    for (const Decl *Each : cast<DeclStmt>(Code)->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        declare(*Variable);
    return;
  case Stmt::IfStmtClass:
    return runIf(*cast<IfStmt>(Code));
  case Stmt::SwitchStmtClass:
    return runSwitch(*cast<SwitchStmt>(Code));
  case Stmt::ForStmtClass: {
    const auto *For = cast<ForStmt>(Code);
    run(For->getInit());
    return runLoop({For, For->getCond(), For->getBody(), For->getInc(),
                    For->getConditionVariableDeclStmt()});
  }
  case Stmt::CXXForRangeStmtClass: {
    const auto *For = cast<CXXForRangeStmt>(Code);
    run(For->getInit());
    run(For->getRangeStmt());
    run(For->getBeginStmt());
    run(For->getEndStmt());
    return runLoop({For, For->getCond(), For->getBody(), For->getInc(), nullptr,
                    For->getLoopVarStmt()});
  }
  case Stmt::WhileStmtClass: {
    const auto *While = cast<WhileStmt>(Code);
    return runLoop({While, While->getCond(), While->getBody(), nullptr,
                    While->getConditionVariableDeclStmt()});
  }
  case Stmt::DoStmtClass: {
    const auto *Do = cast<DoStmt>(Code);
    return runLoop({.Whole = Do,
                    .Condition = Do->getCond(),
                    .Body = Do->getBody(),
                    .TestsLast = true});
  }
  case Stmt::BreakStmtClass:
  case Stmt::ContinueStmtClass: {
    const Path *&Left = isa<BreakStmt>(Code) ? Top->Broken : Top->Continued;
    Left = Run.join(Left, std::exchange(Here, nullptr), Code);
    ++Top->Jumps;
    return;
  }
  case Stmt::ReturnStmtClass:
    return runReturn(*cast<ReturnStmt>(Code));
  case Stmt::GCCAsmStmtClass:
    return runAssembly(*cast<AsmStmt>(Code));
  case Stmt::AttributedStmtClass:
    return run(cast<AttributedStmt>(Code)->getSubStmt());
  case Stmt::LabelStmtClass:
    return run(cast<LabelStmt>(Code)->getSubStmt());
  case Stmt::NullStmtClass:
    return;
  default:
    // A goto, or a case label inside another statement.
    return abandon();
  }
}

void Executor::runBlock(const CompoundStmt &Block) {
  for (const Stmt *Each : Block.body())
    run(Each);
  for (const Stmt *Each : llvm::reverse(Block.body()))
    if (const auto *Declarations = dyn_cast<DeclStmt>(Each))
      for (const Decl *Declared : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Declared))
          destroy(*Variable);
}

void Executor::declare(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage() || isShared(Variable))
    return;
  const QualType Type = Variable.getType();
  const Expr *Init = Variable.getInit();
  if (Type->isReferenceType() && Init) {
    const Term *Referent = evaluate(Init);
    Top->Addresses[&Variable] = Referent;
    return;
  }
  const Term *Address = allocate(Type, &Variable);
  Top->Addresses[&Variable] = Address;
  if (Init)
    initialise(Address, Type, Init);
}

void Executor::runIf(const IfStmt &If) {
  run(If.getInit());
  run(If.getConditionVariableDeclStmt());
  const Expr *Test = If.getCond();
  const Term *Taken =
      Test ? condition(Test) : Make.constant(If.isNegatedConsteval());
  const Path *Entry = Here;
  const unsigned Jumps = Top->Jumps;

  struct Arm {
    const Path *Start, *End;
    bool Returns;
  };
  const auto RunArm = [&](const Term *Condition, const Stmt *Body) {
    const size_t Before = Top->Returns.size();
    const Path *Start = Here = Run.extend(Entry, Condition, Test);
    run(Body);
    return Arm{Start, Here, Top->Returns.size() > Before};
  };
  const Arm Then = RunArm(Taken, If.getThen());
  const Arm Else = RunArm(Make.negate(Taken), If.getElse());
  if (Top->Jumps == Jumps) {
    Here = Entry;
    return;
  }

  Here = Run.join(Then.End, Else.End, Test);
  if (!Here || Here == Entry || !(Then.Returns || Else.Returns))
    return;
  if (Then.End && Else.End)
    Here->Why = Path::NotReturned;
  else if (const Path *Stayed = Then.End ? Then.Start : Else.Start;
           Stayed != Entry)
    Stayed->Why = Path::NotReturned;
}

void Executor::runSwitch(const SwitchStmt &Switch) {
  run(Switch.getInit());
  run(Switch.getConditionVariableDeclStmt());
  const Term *Value = evaluate(Switch.getCond());
  const auto *Body = dyn_cast<CompoundStmt>(Switch.getBody());
  if (!Body)
    return abandon();

  const auto Matches = [&](const CaseStmt &Case) {
    return Make.binary(Op::Equal, Value, evaluate(Case.getLHS()));
  };
  const Path *Entry = Here;
  llvm::SmallDenseMap<const SwitchCase *, const Term *> Entered;
  const Term *Unmatched = Make.constant(1);
  for (const SwitchCase *Label = Switch.getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase())
    if (const auto *Case = dyn_cast<CaseStmt>(Label)) {
      if (Case->caseStmtIsGNURange())
        return abandon();
      Entered[Case] = Matches(*Case);
      Unmatched = Make.both(Unmatched, Make.negate(Entered[Case]));
    }

  const size_t Returns = Top->Returns.size();
  const llvm::SaveAndRestore Outer(Top->Broken, (const Path *)nullptr);
  const Path *Continued = Top->Continued;
  bool HasDefault = false;
  Here = nullptr;
  for (const Stmt *Each : Body->body()) {
    while (const auto *Label = dyn_cast<SwitchCase>(Each)) {
      HasDefault |= isa<DefaultStmt>(Label);
      const Term *Condition = Entered.lookup_or(Label, Unmatched);
      Here = Run.join(Here, Run.extend(Entry, Condition, Switch.getCond()),
                      Switch.getCond());
      Each = Label->getSubStmt();
    }
    run(Each);
  }
  if (Top->Continued == Continued)
    return leave(Entry, Returns, Switch.getCond());
  Here = Run.join(Here, Top->Broken, &Switch);
  if (!HasDefault)
    Here = Run.join(Here, Run.extend(Entry, Unmatched, &Switch), &Switch);
}

/// Goes on with the threads that came in, less those that have returned since.
void Executor::leave(const Path *Entry, size_t ReturnsBefore, const Stmt *At) {
  const Term *Gone = Make.constant(0);
  for (const Path *Returned : ArrayRef(Top->Returns).drop_front(ReturnsBefore))
    if (Entry)
      Gone = Make.either(Gone, Run.relative(Returned, Entry));
  Here = Run.extend(Entry, Make.negate(Gone), At, Path::NotReturned);
}

void Executor::runReturn(const ReturnStmt &Return) {
  const Expr *Value = Return.getRetValue();
  if (Value && Top->Result)
    initialise(Top->Result, Top->Function->getReturnType(), Value);
  else
    run(Value);
  if (Here)
    Top->Returns.push_back(std::exchange(Here, nullptr));
  ++Top->Jumps;
}

void Executor::runAssembly(const AsmStmt &Assembly) {
  for (const Expr *Input : Assembly.inputs()) {
    const Term *Value = evaluate(Input);
    clobber(Value, /*ForGood=*/!Input->isGLValue());
  }
  for (const Expr *Output : Assembly.outputs())
    storeBytes(evaluate(Output), sizeOf(Output->getType()),
               Make.unknown(nullptr, Assembly.isVolatile() ? OnHandshake : 0),
               nullptr);
  emit(Event::Opaque, &Assembly);
}

} // namespace cudalint::device
