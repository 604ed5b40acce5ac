#include "checks/execute/Waves.h"
#include "checks/Limits.h"
#include "checks/symbolic/Place.h"

namespace cudalint::execute {

using symbolic::Expression;

static bool isKernel(FunctionRef F) {
  return F->Space == ir::ExecutionSpace::Kernel;
}

static bool mayHoldPointer(ir::TypeRef Type) {
  return Type.isPointer() ||
         (Type.isRecord() &&
          llvm::any_of(Type->Fields, [&](const ir::Field &Each) {
            return Type.of(Each).isPointer();
          }));
}

/// A template that a source file instantiates is there for other files too.
static bool mayHaveOtherCallers(FunctionRef F) {
  return F->Is.Links == ir::Linkage::External ||
         (F->Is.Links == ir::Linkage::Inline && !F->Arguments.empty() &&
          ir::placeOf(*F.In, F->Is.Span).Path == F.In->Path);
}

/// The outcome of a test of two constants, as of a template's argument.
static std::optional<bool> outcomeOf(Expression Test) {
  const ir::Instruction *I = Test.source();
  if (!I || I->Op != ir::Opcode::Compute || I->Operands.size() != 2 ||
      !Test.operand(0).type().isInteger() || !Test.operand(0).constant() ||
      !Test.operand(1).constant())
    return std::nullopt;
  const auto Left = int64_t(Test.operand(0).constant()->Bits),
             Right = int64_t(Test.operand(1).constant()->Bits);
  switch (ir::Operator(I->Index)) {
  case ir::Operator::Eq:
    return Left == Right;
  case ir::Operator::Ne:
    return Left != Right;
  case ir::Operator::Lt:
    return Left < Right;
  case ir::Operator::Le:
    return Left <= Right;
  case ir::Operator::Gt:
    return Left > Right;
  case ir::Operator::Ge:
    return Left >= Right;
  default:
    return std::nullopt;
  }
}

/// Whether a block that constants do not rule out names the kernel.
static bool mayLaunch(FunctionRef Caller, FunctionRef Kernel) {
  llvm::BitVector Seen(Caller->Blocks.size());
  for (llvm::SmallVector<uint32_t> Left{0}; !Left.empty();) {
    const uint32_t Next = Left.pop_back_val();
    if (Seen[Next])
      continue;
    Seen.set(Next);
    const ir::Block &Own = Caller->Blocks[Next];
    for (uint32_t Index = Own.Begin; Index < Own.End; ++Index)
      for (const ir::Operand &Each : Caller->Instructions[Index].Operands)
        if (Each.Kind == ir::OperandKind::Function &&
            Caller.In->Functions[Each.Index].Is.Key == Kernel->Is.Key)
          return true;
    const ir::Instruction &Last = Caller->Instructions[Own.End - 1];
    const std::optional<bool> Holds =
        Last.Op == ir::Opcode::Branch ? outcomeOf({Caller, &Last.Operands[0]})
                                      : std::nullopt;
    for (const auto [Index, Target] : llvm::enumerate(Last.targets()))
      if (Holds != (Index != 0))
        Left.push_back(Target.Index);
  }
  return false;
}

bool Waves::isWorthARoot(FunctionRef Function) {
  const ir::Side Compiled = Function.In->Compiled;
  if (Function->IsImplicit ||
      Compiled == (isDeviceOnly(Function) ? ir::Side::Host : ir::Side::Device))
    return false;
  // A plain 'if' on a template's argument instantiates what it never launches.
  if (isKernel(Function))
    return Function->Arguments.empty() || Known.callers(Function).empty() ||
           llvm::any_of(Known.callers(Function), [&](FunctionRef Caller) {
             return mayLaunch(Caller, Function);
           });
  // Template libraries instantiate too much to follow it all.
  if (isDeviceOnly(Function))
    return Known.leadsToCuda(Function) ||
           (mayHoldPointer({*Function.In, Function->Result}) &&
            (Function->Arguments.empty() ||
             Function->Instructions.size() < limits::DeviceRootSize));
  // What a function for both sides may touch depends on who calls it.
  return Known.leadsToCuda(Function) &&
         (Function->Space == ir::ExecutionSpace::Host ||
          (Compiled == ir::Side::Host && Known.callers(Function).empty()));
}

std::vector<Waves::Next> Waves::leftOver(const Reached &SoFar) {
  std::vector<Next> Left;
  std::set<uint64_t> Listed;
  for (const FunctionRef Each : Known.Graph.functions()) {
    if (!isWorthARoot(Each))
      continue;
    const uint64_t Identity = identityOf(Each);
    if (Given.contains(Identity) || !Listed.insert(Identity).second)
      continue;
    Next Found{Each};
    if (const auto Ran = SoFar.find(Identity);
        Ran != SoFar.end() && !Known.Graph.isBound(Each)) {
      if (!Ran->second.contains(OnKnownObject) &&
          Each->Kind == ir::FunctionKind::Method &&
          Each->Space == ir::ExecutionSpace::Host && Plans.of(Each).Carrier) {
        Left.push_back({.Function = Each, .OnlyAfterSetup = true});
        continue;
      }
      // Only another file can call an external function with other arguments.
      if (isDeviceOnly(Each) || !mayHaveOtherCallers(Each))
        continue;
      const Shape &Flow = Known.shape(Each);
      bool Matters = false;
      for (uint32_t Block = 0; Block < Each->Blocks.size(); ++Block)
        if (!Ran->second.contains(Block)) {
          Found.Unreached.push_back(Block);
          Matters |= Flow.UsesCuda[Block] && !Flow.Doomed[Block];
        }
      if (!Matters)
        continue;
    }
    Left.push_back(std::move(Found));
  }
  return Left;
}

/// Puts the instances of one kernel together.
std::vector<Waves::Next> Waves::give(std::vector<Next> Chosen) {
  std::vector<Next> Roots;
  std::map<std::pair<llvm::StringRef, unsigned>, size_t> ByPlace;
  for (Next &Each : Chosen) {
    if (!Given.insert(identityOf(Each.Function)).second)
      continue;
    const ir::Place Written =
        ir::placeOf(*Each.Function.In, Each.Function->Is.Span);
    const size_t First =
        isKernel(Each.Function) && !Each.Function->Arguments.empty()
            ? ByPlace.try_emplace({Written.Path, Written.Line}, Roots.size())
                  .first->second
            : Roots.size();
    if (First == Roots.size())
      Roots.push_back(std::move(Each));
    else
      Roots[First].Alike.push_back(Each.Function);
  }
  return Roots;
}

std::vector<Waves::Next> Waves::next(const Reached &SoFar,
                                     const llvm::DenseSet<uint64_t> &Taken) {
  Given.insert(Taken.begin(), Taken.end());
  std::vector<Next> Chosen;
  if (Count++ == 0) {
    // A method that names no CUDA may still misuse what another has allocated.
    const auto IsOpen = [&](FunctionRef Each) {
      return !Given.contains(identityOf(Each));
    };
    for (const FunctionRef Each : llvm::make_filter_range(Entries, IsOpen))
      if (isWorthARoot(Each) ||
          (Each.In->Compiled != ir::Side::Device &&
           Each->Space == ir::ExecutionSpace::Host &&
           (Each->Is.Key == "main"
                ? llvm::any_of(Known.Graph.startup(),
                               [&](FunctionRef Start) {
                                 return Known.leadsToCuda(Start);
                               })
                : llvm::any_of(Plans.of(Each).Sequence,
                               [&](FunctionRef Earlier) {
                                 return Known.leadsToCuda(Earlier);
                               }))))
        Chosen.push_back({Each});
    // What other programs have taken may get to the rest.
    if (!Chosen.empty() || !Taken.empty())
      return give(std::move(Chosen));
  }
  std::vector<Next> Left = leftOver(SoFar);
  // What another of them may reach waits for a later wave.
  llvm::DenseSet<uint64_t> Waiting;
  llvm::DenseSet<const ir::Function *> Seen;
  std::vector<FunctionRef> Open;
  for (const Next &Each : Left)
    for (const link::Edge &Callee : Known.Graph.callees(Each.Function))
      if (Callee.To != Each.Function)
        Open.push_back(Callee.To);
  while (!Open.empty() && Count < limits::RootWaves) {
    const FunctionRef Reachable = Open.back();
    Open.pop_back();
    if (!Seen.insert(Reachable.Is).second)
      continue;
    Waiting.insert(identityOf(Reachable));
    for (const link::Edge &Callee : Known.Graph.callees(Reachable))
      Open.push_back(Callee.To);
  }
  llvm::copy_if(Left, std::back_inserter(Chosen), [&](const Next &Each) {
    return !Waiting.contains(identityOf(Each.Function));
  });
  // Only cycles are left.
  if (Chosen.empty())
    llvm::copy_if(Left, std::back_inserter(Chosen), [](const Next &Each) {
      return !isDeviceOnly(Each.Function);
    });
  return give(Chosen.empty() ? std::move(Left) : std::move(Chosen));
}

} // namespace cudalint::execute
