// Runs the blocks of a function in order, and the instructions of a block.

#include "checks/execute/Explainer.h"
#include "checks/execute/Steps.h"

namespace cudalint::execute {

static bool has(const Scope &In, const Shape &Flow, uint32_t Block) {
  switch (In.Is) {
  case Scope::Function:
    return true;
  case Scope::Round:
    return In.Of->Blocks[Block];
  case Scope::Doomed:
    return Flow.Doomed[Block] && !Flow.Catches[Block];
  case Scope::Unwinding:
    return !Flow.Catches[Block];
  }
  llvm_unreachable("every kind is handled");
}

void deposit(Executor &X, Scope &In, uint32_t Block, State Arriving,
             bool ByTest) {
  if (!Arriving.isReachable())
    return;
  if (In.Of && In.Of->Header == Block)
    In.Repeating.push_back(std::move(Arriving));
  else if (has(In, *X.Top->Flow, Block))
    In.Pending[Block].push_back(std::move(Arriving));
  else if (In.Of)
    In.Exits.push_back({Block, std::move(Arriving), ByTest});
  else
    deposit(X, *In.Outer, Block, std::move(Arriving));
}

void joinAll(Executor &X, llvm::SmallVectorImpl<State> &Arrived) {
  // The ways from the latest branch meet first.
  llvm::stable_sort(Arrived, [](const State &A, const State &B) {
    return A.Taken->Depth > B.Taken->Depth;
  });
  X.Now = State();
  for (State &Each : Arrived)
    X.Memory.join(std::move(Each));
  Arrived.clear();
}

static void go(Executor &X, ir::BlockId Target, bool ByTest = false) {
  deposit(X, *X.Top->Innermost, Target.Index, std::exchange(X.Now, State()),
          ByTest);
}

/// Runs a way that ends the program or throws before any other, so that what
/// follows is known to lie behind a check.
static void runDoomed(Executor &X, ir::BlockId First, State Arriving) {
  const State Rest = std::move(X.Now);
  Scope Own{Scope::Doomed, X.Top->Innermost};
  deposit(X, Own, First.Index, std::move(Arriving));
  runScope(X, Own);
  X.Now = Rest;
}

static void branch(Executor &X, const Instruction &I) {
  const Term *Condition = X.Make.truth(valueOf(X, I.Operands[0]).Is);
  if (Condition->has(OnFailure)) {
    followFailure(X, I, Condition);
    Condition = withStatuses(X, Condition);
  }
  Scope &In = *X.Top->Innermost;
  const Shape &Flow = *X.Top->Flow;
  const auto Stays = [&](bool Way) {
    return In.Of->Blocks[I.Targets[Way].Index];
  };
  const bool InTest = In.Of && I.Flags & Instruction::LoopTest;
  const bool IsTest = InTest && Stays(false) != Stays(true);

  std::array<const Path *, 2> Ways{};
  if (const std::optional<bool> Holds = X.Memory.decide(Condition)) {
    Ways[!*Holds] = X.Now.Taken;
  } else {
    std::tie(Ways[0], Ways[1]) =
        X.Memory.Branches.split(X.Now.Taken, Condition, X.Memory.At);
    if (InTest)
      Ways[!Stays(false)]->Why = In.Rounds == 0 && !In.Of->TestsLast
                                     ? Path::FirstRound
                                     : Path::NextRound;
    else if (!X.Device)
      X.Memory.noteTested(Condition);
  }
  if (IsTest) {
    In.Tests.push_back(Stays(false) ? Condition : X.Make.negate(Condition));
    if (In.Probing && !In.Of->TestsLast)
      In.Stayed |= std::exchange(Ways[!Stays(false)], nullptr) != nullptr;
  }

  const bool FirstIsDoomed = Flow.Doomed[I.Targets[0].Index];
  if (Ways[0] && Ways[1] && !IsTest &&
      FirstIsDoomed != Flow.Doomed[I.Targets[1].Index]) {
    State Ending = X.Now;
    Ending.Taken = std::exchange(Ways[!FirstIsDoomed], nullptr);
    runDoomed(X, I.Targets[!FirstIsDoomed], std::move(Ending));
    // A failed assertion stops the whole kernel, so it parts no threads.
    if (X.Device)
      Ways[FirstIsDoomed] = X.Now.Taken;
  }
  for (const bool Way : {false, true})
    if (Ways[Way]) {
      State Taking = Way || !Ways[1] ? std::move(X.Now) : X.Now;
      Taking.Taken = Ways[Way];
      deposit(X, In, I.Targets[Way].Index, std::move(Taking), IsTest);
    }
  X.Now = State();
}

static Reference referenceTo(Executor &X, const Instruction &I,
                             unsigned Operand, int64_t Size) {
  return {valueOf(X, I.Operands[Operand]), X.written(I.Operands[Operand]), Size,
          bool(I.Flags & Instruction::Volatile)};
}

/// The index of the variable that an address names, if it lies in no memory.
static std::optional<uint32_t> variableAt(const Executor &X,
                                          const ir::Operand &Address) {
  if (Address.Kind != ir::OperandKind::Local ||
      X.Top->Function->Locals[Address.Index].IsAddressTaken ||
      X.type(X.Top->Function->Locals[Address.Index].Type).isAggregate())
    return std::nullopt;
  return Address.Index;
}

static Value runLoad(Executor &X, const Instruction &I) {
  const TypeRef Type = X.type(I.Type);
  if (const std::optional<uint32_t> Index = variableAt(X, I.Operands[0])) {
    const Value *Held = X.Now.Locals.find(*Index);
    return X.Memory.typed(Held ? X.Memory.narrow(*Held) : Value(), Type);
  }
  if (X.Top->Function.In->bitFieldAt(*X.Top->Function.Is, I.Operands[0]))
    return X.Memory.typed(X.Memory.lost("it is a bit-field"), Type);
  return load(X, referenceTo(X, I, 0, Type.size()), Type);
}

static void runStore(Executor &X, const Instruction &I) {
  const Value Stored = valueOf(X, I.Operands[1]);
  if (const std::optional<uint32_t> Index = variableAt(X, I.Operands[0]))
    X.Now.Locals.change(*Index, [] { return Value(); }) = Stored;
  else if (const ir::Field *Bits = X.Top->Function.In->bitFieldAt(
               *X.Top->Function.Is, I.Operands[0]))
    X.Memory.store(X.Memory.resolve(valueOf(X, I.Operands[0])),
                   llvm::divideCeil(Bits->FirstBit + Bits->Bits, CHAR_BIT), {});
  else
    store(X, referenceTo(X, I, 0, X.type(I.Operands[1].Type).size()), Stored);
}

/// False once the block has ended.
static bool runInstruction(Executor &X, const Instruction &I, Value &Result) {
  const auto Bytes = [&](unsigned Operand) {
    return valueOf(X, I.Operands[Operand]).constant().value_or(Unbounded);
  };
  switch (I.Op) {
  case Opcode::Begin:
    beginLocal(X, I);
    break;
  case Opcode::End:
    endLocal(X, I.Operands[0].Index);
    break;
  case Opcode::Load:
    Result = runLoad(X, I);
    if (!X.Device)
      nameInput(X, Result, X.written(I.Operands[0]));
    break;
  case Opcode::Store:
    runStore(X, I);
    break;
  case Opcode::Copy:
    copy(X, referenceTo(X, I, 0, Bytes(2)), referenceTo(X, I, 1, Bytes(2)));
    break;
  case Opcode::Zero:
    zero(X, referenceTo(X, I, 0, Bytes(1)));
    break;
  case Opcode::Compute:
    Result = compute(X, I);
    break;
  case Opcode::Cast:
    Result = convert(X, I);
    break;
  case Opcode::Field:
    Result = X.Memory.member(valueOf(X, I.Operands[0]),
                             X.type(I.Operands[0].Type).pointee(),
                             X.Top->Function.In->fieldOf(I));
    break;
  case Opcode::Element:
    Result = element(X, I);
    break;
  case Opcode::Call:
    Result = call(X, I);
    if (I.Targets[0])
      go(X, I.Targets[0]);
    break;
  case Opcode::Launch:
    launch(X, I);
    break;
  case Opcode::Catch:
    Result = catchException(X, X.type(I.Type));
    break;
  case Opcode::Opaque:
    runOpaque(X, I, Result);
    break;
  case Opcode::Jump:
    go(X, I.Targets[0]);
    break;
  case Opcode::Branch:
    branch(X, I);
    break;
  case Opcode::Return:
    returnFrom(X, I);
    break;
  case Opcode::Throw:
    if (!I.Operands.empty())
      X.Now.Exception = valueOf(X, I.Operands[0]);
    unwind(X, I.Targets[0]);
    break;
  case Opcode::Unreachable:
    if (X.Device)
      emit(X, device::Event::Trap, X.Memory.At);
    else
      Paths::end(X.Now.Taken);
    X.Now = State();
    break;
  }
  return X.Now.isReachable();
}

static void watch(Executor &X, const Instruction &I) {
  const auto Entry = X.Shared.Watched.find(keyOf(X.Memory.At));
  if (Entry == X.Shared.Watched.end() ||
      X.Memory.Tells == host::World::Nothing || I.Op == Opcode::Field ||
      I.Op == Opcode::Element || I.Op == Opcode::Cast ||
      I.Op == Opcode::Compute)
    return;
  Entry->second |= llvm::none_of(I.Operands, [&](const ir::Operand &Each) {
    if (Each.Kind != ir::OperandKind::Instruction)
      return false;
    const Value Given = X.Memory.narrow(valueOf(X, Each));
    const Term *From = Given.target() ? Given.target()->Pointer : nullptr;
    return (X.type(Each.Type).isPointer() && Given->Chosen) ||
           (From && From->has(OnUnknown | OnDefault)) ||
           Given.Is->has(OnDefault);
  });
}

void runFrom(Executor &X, const Instruction *First) {
  Frame &Own = *X.Top;
  const Location Inherited = X.Memory.At;
  for (const Instruction *I = First; X.step(); ++I) {
    // What the lowering wrote for a library has no place of its own.
    X.Memory.At = I->Span        ? Location{Own.Function.In, I->Span}
                  : Own.Site->At ? Own.Site->At
                                 : Inherited;
    Own.Current = I;
    if (X.Shared.Why)
      X.Shared.Why->see(X, *I);
    if (!X.Shared.Watched.empty() && !X.Device)
      watch(X, *I);
    Value Result;
    const bool GoesOn = runInstruction(X, *I, Result);
    if (I->Type)
      Own.Registers[I - Own.Function->Instructions.data()] =
          Result ? Result : X.Memory.typed({}, X.type(I->Type));
    if (!GoesOn)
      return;
  }
}

void runScope(Executor &X, Scope &In) {
  Frame &Own = *X.Top;
  const llvm::SaveAndRestore Innermost(Own.Innermost, &In);
  const llvm::SaveAndRestore At(X.Memory.At);
  const llvm::SaveAndRestore Current(Own.Current);
  while (!In.Pending.empty()) {
    auto Next = In.Pending.extract(In.Pending.begin());
    const uint32_t Block = Next.key();
    const Instruction *First =
        &Own.Function->Instructions[Own.Function->Blocks[Block].Begin];
    if (X.Steps > X.StepLimit)
      continue;
    if (First->Span)
      X.Memory.At = {Own.Function.In, First->Span};
    joinAll(X, Next.mapped());
    if (const auto Found = Own.Flow->Loops.find(Block);
        Found != Own.Flow->Loops.end() && In.Of != &Found->second) {
      runLoop(X, Found->second);
      continue;
    }
    const bool IsMuted = !Own.Caller && !X.Judged.empty() &&
                         !llvm::is_contained(X.Judged, Block);
    const llvm::SaveAndRestore Tells(
        X.Memory.Tells, IsMuted ? host::World::Nothing
                        : !Own.Caller && !X.Judged.empty() && !X.Failed
                            ? host::World::Everything
                            : X.Memory.Tells);
    if (X.Memory.Tells != host::World::Nothing)
      Own.Reached->set(Block);
    runFrom(X, First);
  }
  X.Now = State();
}

} // namespace cudalint::execute
