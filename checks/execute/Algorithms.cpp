// The algorithms of Thrust and CUB that the host calls.

#include "checks/execute/Steps.h"

namespace cudalint::execute {

Value rawAddress(Executor &X, const Argument &Iterator) {
  if (Iterator.Type.isPointer() && !Iterator.Type.isReference())
    return Iterator.Is;
  const api::Class Of = api::classOf(classOf(Iterator));
  return Of.Is == api::Class::Iterator && !Of.IsThrust
             ? X.Memory.asPointer(
                   X.Memory.resolve(X.Memory.load(Iterator.Is, PointerSize)))
             : Value();
}

void touchRange(Executor &X, const Argument &Start, bool Writes) {
  if (const Value Address = rawAddress(X, Start))
    touch(X, {host::Agent::Host, Address, std::nullopt, Writes, Start.Written});
}

/// Unknown unless the call names a stream.
static host::Queue queueOf(Executor &X, const Invocation &Call, bool IsCubs) {
  if (!IsCubs)
    return X.Memory.queueOf(
        X.Memory.resolve(X.Memory.read(Call.Arguments[0].Is, PointerSize)));
  for (const auto [Parameter, Given] :
       llvm::zip(Call.Callee->Locals, Call.Arguments))
    if (Parameter.Name == "stream")
      return X.Memory.queueOf(Given.Is);
  return {};
}

/// With no temporary storage, CUB only computes its size. False if it does
/// more.
static bool asksForStorage(Executor &X, const Invocation &Call) {
  if (Call.Arguments.size() < 2 || !Call.Arguments[1].Type.isReference() ||
      !Call.Arguments[1].Type.pointee().isInteger())
    return false;
  const Argument &Size = Call.Arguments[1];
  const bool IsQuery = Call.Arguments[0].Is.isNull();
  if (IsQuery)
    X.Memory.store(Size.Is, Size.Type.pointee().size(),
                   X.Memory.madeHere(X.Memory.unseen("CUB has computed it")));
  X.Memory.tell(&host::Observer::onStorageUse,
                {Call.Callee, Size, scalarOf(X, Size), IsQuery});
  return IsQuery;
}

/// A policy chooses the side. Without one, Thrust takes raw pointers for the
/// host's.
std::optional<Value> runAlgorithm(Executor &X, const Invocation &Call,
                                  bool IsCubs) {
  host::World &Memory = X.Memory;
  const ir::Function &Callee = *Call.Callee.Is;
  if (IsCubs && asksForStorage(X, Call))
    return fallibleStatus(X);
  llvm::SmallVector<std::pair<Argument, bool>, 4> Ranges;
  for (const auto [Parameter, Given] : llvm::zip(Callee.Locals, Call.Arguments))
    // An array parameter is a host table, with a pointer for each channel.
    if (api::isRange(Callee, Parameter) &&
        !(IsCubs && Given.Type.pointee().isPointer()))
      Ranges.emplace_back(Given, api::isOutput(Callee, Parameter));
  if (Ranges.empty() || (IsCubs && !Call.Arguments[0].Is.target()))
    return std::nullopt;
  const std::optional<api::Side> Policy =
      IsCubs ? api::Side::Device : api::sideOfPolicy(Call.Arguments[0].Type);
  if (Policy.value_or(api::Side::Host) == api::Side::Host &&
      llvm::all_of(llvm::make_first_range(Ranges), [&](const Argument &Each) {
        return bool(rawAddress(X, Each));
      }))
    for (const Argument &Each : llvm::make_first_range(Ranges))
      touchRange(X, Each, false);
  if (Policy != api::Side::Device || api::isPlainCopy(Callee))
    return std::nullopt;

  const api::Function Algorithm{Callee.Is.qualifiedName(), api::Library::User,
                                api::Action::Compute};
  const host::Call Through{
      .Is = Algorithm, .At = Memory.At, .Stream = queueOf(X, Call, IsCubs)};
  X.Now.Queued.advance(Through.Stream);
  llvm::SmallVector<host::Operation, 4> Queued;
  for (const auto &[Each, Writes] : Ranges)
    if (const Value Address = rawAddress(X, Each); Address.target()) {
      const host::Access Use{.By = host::Agent::Library,
                             .Address = Address,
                             .Writes = Writes,
                             .Written = Each.Written,
                             .Through = &Through,
                             .As = Writes ? api::Role::OperandOut
                                          : api::Role::OperandIn,
                             .Stream = Through.Stream};
      Memory.tell(&host::Observer::onAccess, Use);
      Queued.push_back(Memory.operationOf(Use));
    }
  if (!IsCubs && !api::onlyQueues(Callee, Call.Arguments[0].Type))
    return std::nullopt;
  X.Now.Queued.supersede(Through.Stream);
  for (const host::Operation &Each : Queued)
    Memory.enqueue(Each);
  for (const auto [Index, Each] : llvm::enumerate(Call.Arguments))
    if (Index != size_t{IsCubs} &&
        !(Each.Is.target() && Each.Is.target() == Through.Stream.Of))
      Memory.escape(Each.Is,
                    !Each.Type.isPointer() || !Each.Type->PointsToConst);
  spoilDeviceGlobals(X);
  Memory.Blank.clear();
  return IsCubs ? fallibleStatus(X)
                : unknownResult(X, Call, Memory.lost("it comes from Thrust"));
}

} // namespace cudalint::execute
