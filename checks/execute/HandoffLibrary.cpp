// The toolkit's asynchronous copies, barriers and pipelines, in terms of the
// instructions that they come down to.

#include "checks/execute/DeviceSteps.h"

namespace cudalint::execute {
namespace {

using api::Handoff;
using device::Channel;
using device::Event;

/// Where a block's cuda::pipeline keeps what the analysis needs of it.
enum PipelineSlot { HeadSlot = 0, TailSlot = 2, StagesSlot = 4, StateSlot = 8 };
/// Each stage has an mbarrier for "produced", then one for "consumed".
constexpr int64_t MbarrierBytes = 8, StageBytes = 16, BulkAlignment = 16;

class HandoffCall {
public:
  HandoffCall(Executor &X, const Invocation &Call);
  /// False if the call is not modelled in this form.
  bool run(Handoff Does);

private:
  Value pointer(size_t Index) const;
  const Term *number(size_t Index) const;
  Reference end(size_t Index, int64_t Alignment) const;
  const Term *staying() const;
  bool useBarrier(Handoff Does);
  bool copy();
  bool threadCopy();
  bool bulkCopy();
  bool tensorCopy();
  bool makePipeline();
  bool usePipeline(Handoff Does);

  Executor &X;
  Terms &Make;
  const Invocation &Call;
  llvm::SmallVector<Argument> Given;
  api::Group Group;
  bool HasGroup = false;
  /// The value of a tag such as cuda::ptx::n32_t<1>.
  std::optional<int64_t> Tagged;
};

HandoffCall::HandoffCall(Executor &X, const Invocation &Call)
    : X(X), Make(X.Make), Call(Call) {
  for (const Argument &Each : Call.Arguments) {
    const TypeRef Class = classOf(Each);
    if (api::isGroup(Class)) {
      Group = api::groupOf(Class);
      HasGroup = true;
    } else if (!Each.Type.isRecord() || Each.Type.size() > 1) {
      Given.push_back(Each);
    } else if (!Class->Arguments.empty()) {
      Tagged = Class->Arguments.back().Value;
    }
  }
}

Value HandoffCall::pointer(size_t Index) const {
  return Index < Given.size() ? Given[Index].Is : Make.unknown();
}

const Term *HandoffCall::number(size_t Index) const {
  const Term *Read =
      Index < Given.size() ? readArgument(X, Given[Index]) : nullptr;
  return Value(Read).isNumber() ? Read : Make.unknown();
}

Reference HandoffCall::end(size_t Index, int64_t Alignment) const {
  return {pointer(Index), Given[Index].Written, Alignment,
          false,          X.Memory.At,          Alignment};
}

const Term *HandoffCall::staying() const {
  if (!Given.empty() && Given.back().Type.isInteger())
    return number(Given.size() - 1);
  const std::vector<ir::TemplateArgument> &Fixed = Call.Callee->Arguments;
  return Make.constant(
      Tagged.value_or(!Fixed.empty() && Fixed[0].IsValue ? Fixed[0].Value : 0));
}

/// The first thread of a group stands for all, since any may copy any byte.
bool HandoffCall::copy() {
  if (Given.size() < 3 || Given.size() > 4 || !Given[0].Type.isPointer() ||
      (HasGroup && Group.Is != api::Group::Block &&
       Group.Is != api::Group::Tile))
    return false;
  // The form with two counts, which are of elements.
  const bool Counts = !Given[1].Type.isPointer();
  const int64_t Alignment = api::promisedAlignment(classOf(Given[2]));
  AsyncCopy Made{end(0, Alignment), end(1 + Counts, Alignment),
                 Channel::CopyGroup};
  Made.Bytes =
      Counts ? Make.multiply(Make.minimum(number(1), number(3)),
                             Make.constant(Given[0].Type.pointee().size()))
             : number(2);
  const Object *To = Made.To.Address.target();
  if (To && !To->isShared())
    return false;
  const bool Commits = Counts || Given.size() == 3;
  if (!Commits && !api::isPipeline(classOf(Given[3]))) {
    Made.Via = Channel::Mbarrier;
    Made.Barrier = pointer(3);
  }
  const Term *Rank =
      !HasGroup ? Make.constant(0)
      : Group.Is == api::Group::Block
          ? threadRank(X)
          : Make.binary(Op::Rem, threadRank(X), Make.constant(Group.Size));
  under(X, Make.binary(Op::Equal, Rank, Make.constant(0)),
        [&] { copyAsync(X, Made); });
  if (Commits)
    commit(X, Channel::CopyGroup);
  return true;
}

bool HandoffCall::threadCopy() {
  const Term *Size = number(2);
  if (Given.size() != 4 || !Size->isConstant() ||
      !Size->Bounds.within({1, BulkAlignment}))
    return false;
  AsyncCopy Made{end(0, int64_t(Size->Bounds.Low)),
                 end(1, int64_t(Size->Bounds.Low)), Channel::CopyGroup};
  Made.Reads = Make.negate(Make.truth(number(3)));
  copyAsync(X, Made);
  return true;
}

bool HandoffCall::bulkCopy() {
  if (Given.size() != 3 && Given.size() != 4)
    return false;
  const bool Loads = Given.size() == 4;
  copyAsync(X, {end(0, BulkAlignment), end(1, BulkAlignment),
                Loads ? Channel::Mbarrier : Channel::StoreGroup, number(2),
                nullptr, Loads ? pointer(3) : Value(), Loads});
  return true;
}

bool HandoffCall::tensorCopy() {
  if (Given.size() < 3 || !Given.back().Type.isPointer() ||
      Given.back().Type.pointee().size() == 2)
    return false;
  const size_t Last = Given.size() - 1;
  if (Given[0].Type->PointsToConst)
    copyAsync(X, {{}, end(Last, BulkAlignment), Channel::StoreGroup});
  else
    copyAsync(X, {end(0, BulkAlignment),
                  {},
                  Channel::Mbarrier,
                  nullptr,
                  nullptr,
                  pointer(Last),
                  true});
  return true;
}

bool HandoffCall::useBarrier(Handoff Does) {
  const Value Barrier = pointer(0);
  // One in global memory is no mbarrier.
  if (Barrier.target() && !Barrier.target()->isShared())
    return false;
  const Term *One = Make.constant(1);
  switch (Does) {
  case Handoff::Init:
    signal(X, Event::MbarrierInit, Barrier, number(1));
    break;
  case Handoff::ArriveExpect:
    signal(X, Event::ExpectBytes, Barrier, number(Given.size() - 1));
    signal(X, Event::MbarrierArrive, Barrier,
           Given.size() > 2 ? number(1) : One);
    break;
  case Handoff::Expect:
    signal(X, Event::ExpectBytes, Barrier, number(1));
    break;
  case Handoff::ArriveAndDrop:
    signal(X, Event::MbarrierDrop, Barrier, One);
    break;
  case Handoff::CopyArrive:
  case Handoff::CountedCopyArrive:
    signal(X, Event::CopyArrive, Barrier);
    if (Does == Handoff::CountedCopyArrive)
      signal(X, Event::MbarrierArrive, Barrier, One);
    break;
  case Handoff::Arrive:
  case Handoff::ArriveAndWait:
    signal(X, Event::MbarrierArrive, Barrier,
           Given.size() > 1 ? number(1) : One);
    if (Does == Handoff::ArriveAndWait)
      signal(X, Event::MbarrierWait, Barrier);
    break;
  default:
    signal(
        X, Does >= Handoff::Probe ? Event::MbarrierProbe : Event::MbarrierWait,
        Barrier,
        Does == Handoff::WaitParity || Does == Handoff::ProbeParity ? number(1)
                                                                    : nullptr);
  }
  return true;
}

bool HandoffCall::makePipeline() {
  if (api::isThreadPipeline(Call.Result))
    return true;
  const TypeRef State = Given.empty() ? TypeRef() : classOf(Given[0]);
  const bool IsPartitioned = Given.size() == 2;
  if (Group.Is != api::Group::Block || !State || State->Arguments.size() != 2 ||
      (IsPartitioned && Given[1].Type->IsEnum))
    return false;
  const int64_t Stages = State->Arguments[1].Value;
  const Term *Producers = IsPartitioned ? number(1) : blockSize(X);
  const Term *Consumers =
      IsPartitioned ? Make.subtract(blockSize(X), Producers) : Producers;
  under(X, Make.binary(Op::Equal, threadRank(X), Make.constant(0)), [&] {
    for (int64_t At = 0; At < Stages * StageBytes; At += MbarrierBytes)
      signal(X, Event::MbarrierInit, X.Memory.plus(pointer(0), At),
             At % StageBytes ? Consumers : Producers);
  });
  emit(X, Event::BlockBarrier, X.Memory.At);
  for (const PipelineSlot Slot : {HeadSlot, TailSlot, StagesSlot})
    X.Memory.store(X.Memory.plus(Call.Into, Slot), sizeof(int16_t),
                   Make.constant(Slot == StagesSlot ? Stages : 0));
  X.Memory.store(X.Memory.plus(Call.Into, StateSlot), PointerSize, pointer(0));
  return true;
}

bool HandoffCall::usePipeline(Handoff Does) {
  if (api::isThreadPipeline(classOf(Given[0]))) {
    if (Does == Handoff::Produce)
      commit(X, Channel::CopyGroup);
    else if (Does == Handoff::Consume)
      waitForGroups(X, Channel::CopyGroup, nullptr);
    return true;
  }
  const Value Counter =
      X.Memory.plus(pointer(0), Does <= Handoff::Produce ? HeadSlot : TailSlot);
  const Value Count = X.Memory.read(Counter, sizeof(int16_t)),
              Stages = X.Memory.read(pointer(0), sizeof(int16_t), StagesSlot),
              State = X.Memory.read(pointer(0), PointerSize, StateSlot);
  if (!Count.isNumber() || Stages.constant() < 1 || !State.target())
    return false;
  const bool IsConsumed = Does == Handoff::Acquire || Does == Handoff::Release;
  const Value Barrier = X.Memory.plus(
      State, Make.add(Make.multiply(Make.binary(Op::Rem, Count.Is, Stages.Is),
                                    Make.constant(StageBytes)),
                      IsConsumed ? MbarrierBytes : 0));
  if (Does == Handoff::Acquire || Does == Handoff::Consume) {
    // In the first lap every stage is free.
    const Term *Lap =
        Make.add(Make.binary(Op::Div, Count.Is, Stages.Is), IsConsumed);
    signal(X, Event::MbarrierWait, Barrier,
           Make.binary(Op::And, Lap, Make.constant(1)));
    return true;
  }
  if (Does == Handoff::Produce)
    signal(X, Event::CopyArrive, Barrier);
  signal(X, Event::MbarrierArrive, Barrier, Make.constant(1));
  X.Memory.store(Counter, sizeof(int16_t), Make.add(Count.Is, 1));
  return true;
}

bool HandoffCall::run(Handoff Does) {
  switch (Does) {
  case Handoff::Copy:
    return copy();
  case Handoff::ThreadCopy:
    return threadCopy();
  case Handoff::BulkCopy:
    return bulkCopy();
  case Handoff::TensorCopy:
    return tensorCopy();
  case Handoff::MakePipeline:
    return makePipeline();
  case Handoff::Commit:
  case Handoff::CommitStores:
    commit(X,
           Does == Handoff::Commit ? Channel::CopyGroup : Channel::StoreGroup);
    return true;
  case Handoff::WaitGroups:
  case Handoff::WaitAndSync:
  case Handoff::WaitStores:
    waitForGroups(X,
                  Does == Handoff::WaitStores ? Channel::StoreGroup
                                              : Channel::CopyGroup,
                  staying());
    return Does != Handoff::WaitAndSync ||
           synchronise(X, Group, Call.Callee->Is.Name);
  case Handoff::ClusterArrive:
  case Handoff::ClusterWait:
    meetInCluster(X, Does == Handoff::ClusterWait);
    return true;
  case Handoff::AwaitGrid:
    return X.Device->AwaitedGrid = true;
  default:
    return !Given.empty() &&
           (Does >= Handoff::Acquire ? usePipeline(Does) : useBarrier(Does));
  }
}

} // namespace

std::optional<Value> callHandoff(Executor &X, const Invocation &Call,
                                 api::Handoff Does) {
  if (!HandoffCall(X, Call).run(Does))
    return std::nullopt;
  if (Does == Handoff::MakePipeline)
    return Value();
  const bool Probes = Does == Handoff::Probe || Does == Handoff::ProbeParity;
  return resultOnDevice(X, Call,
                        Probes ? X.Make.constant(1) : X.Make.unknown());
}

} // namespace cudalint::execute
