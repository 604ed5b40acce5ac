#include "checks/host/World.h"
#include "checks/symbolic/Solver.h"

namespace cudalint::host {

const Status &World::recorded(const Object &Of) const {
  static const Status Untouched;
  const Status *Known = Now.Statuses.find(Of.Id);
  return Known ? *Known : Untouched;
}

/// Whether some input ends the object and then certainly gets here.
bool World::followsFrom(const Status &Ended) const {
  if (Ended.EndedIf->has(Lost | OnUnseen | OnIteration | OnCoordinates) ||
      !Ended.Since)
    return false;
  const Path *Fork = commonAncestor(Now.Taken, Ended.Since);
  for (const Path *Link = Now.Taken; Link != Fork; Link = Link->Parent)
    if (Link->Why != Path::Check &&
        symbolic::decide(Link->Parent, Link->Condition, Ended.EndedIf) != true)
      return false;
  return true;
}

Status World::status(const Value &Pointer) const {
  if (!Pointer.target())
    return {};
  Status Found = recorded(*Pointer.target());
  if (!Found.EndedIf || Found.Is == Status::Doubtful)
    return Found;
  const Term *Exists =
      Make.both(Pointer->Needs ? Pointer->Needs : Make.constant(1),
                Found.CreatedIf ? Found.CreatedIf : Make.constant(1));
  const std::optional<bool> Ended = decide(Found.EndedIf, Exists);
  if (Ended == false)
    Found.Is = Status::Live;
  else if (!Ended &&
           (Exists->has(Lost | OnUnseen | OnIteration) || !followsFrom(Found)))
    Found.Is = Status::Doubtful;
  return Found;
}

bool World::isBlank(const Object &Which) const {
  const Term *First = Blank.lookup(&Which);
  const Storage &Own = storage(Which);
  return First && !Own.Escaped && !Which.EverEscaped && Which.Version == 0 &&
         Own.Bytes.cells().size() == 1 &&
         Own.Bytes.cells()[0].Holds.Is == First;
}

bool World::isPointedTo(const Object &Which) const {
  return llvm::any_of(objects(), [&](const Object &Holder) {
    return exists(Holder) &&
           llvm::any_of(valuesAt(Make.base(Holder)), [&](const Value &Each) {
             return Each.target() == &Which;
           });
  });
}

Space World::space(const Value &Pointer) const {
  if (!Pointer.target())
    return Space::Unknown;
  const Status &Known = recorded(*Pointer.target());
  if (const TensorStorage *Own = Torch.storageOf(Pointer);
      Own && !Known.Inspected && !Known.Registered) {
    const auto LiesOn = [&](api::TorchDevice Kind) {
      return decide(Make.binary(Op::Equal, Own->Lies.Device,
                                Make.constant(Kind))) == true;
    };
    // What a caller has made may be pinned.
    return LiesOn(api::TorchCuda) ? Space::Device
           : Own->Data->Is == Object::Acquired && Own->Lies.IsPlain &&
                   LiesOn(api::TorchCpu)
               ? Space::Host
               : Space::Unknown;
  }
  return Known.Inspected    ? Space::Unknown
         : Known.Registered ? Space::Pinned
                            : Pointer.target()->In;
}

const api::Dtype *World::dtypeOf(const TensorStorage &Of) const {
  const Term *Code = Of.Lies.Dtype;
  if (Code->isConstant() || wasTested(Code))
    for (const api::Dtype &Each : api::dtypes())
      if (decide(Make.binary(Op::Equal, Code, Make.constant(Each.Code))) ==
          true)
        return &Each;
  return nullptr;
}

std::optional<bool> World::isPositive(const Polynomial &Sum) const {
  return decide(Make.binary(Op::Less, Make.constant(0), Sum.toTerm(Make)));
}

std::optional<bool> World::isZero(const Polynomial &Sum) const {
  return decide(Make.binary(Op::Equal, Sum.toTerm(Make), Make.constant(0)));
}

void World::noteTested(const Term *Condition) {
  walk(Condition, [&](const Term *Each) {
    return !Each->isFixed() && Tested.insert(Each).second;
  });
}

bool World::wasTested(const Term *Size) const {
  return mentions(Size,
                  [&](const Term *Each) { return Tested.contains(Each); });
}

static std::optional<int64_t> ordinalOf(const DeviceChoice &Chosen) {
  return Chosen.By == DeviceChoice::Unknown ? std::nullopt
                                            : Value(Chosen.Ordinal).constant();
}

Queue World::queueOf(const Value &Stream) const {
  enum { Default, Legacy, PerThread, NonBlockingFlag = 1 };
  const std::optional<int64_t> Special = Stream.constant();
  if (Special == PerThread ||
      (Special == Default && At.In && At.In->HasPerThreadStreams))
    return {Queue::PerThread, nullptr, ordinalOf(Now.Device)};
  if (Special == Default || Special == Legacy)
    return {Queue::Legacy, nullptr, ordinalOf(Now.Device)};
  const Object *Created = Stream.target();
  if (!Created || Created->resource() != api::Resource::Stream ||
      !Created->Flags || (Stream->Needs && decide(Stream->Needs) != true))
    return {Queue::Unknown, Created};
  return {*Created->Flags & NonBlockingFlag ? Queue::NonBlocking
                                            : Queue::Blocking,
          Created, ordinalOf(Created->Device)};
}

Operation World::operationOf(const Access &Use) const {
  Operation Queued{Use.Address.target(), Use.span(), Use.Writes, Use.By,
                   Use.As};
  Queued.At = Use.Under ? Use.Under->At
                        : Place{Use.Through ? Use.Through->At : At, Stack};
  Queued.Kernel = Use.Under ? Use.Under->Kernel.Is : nullptr;
  Queued.Stream = Use.Stream;
  Queued.Coordinated = Use.Coordinated;
  return Queued;
}

void World::enqueue(Operation Queued, Work State::*Into) {
  if (!Now.isReachable() ||
      (Now.Captures && !(Into == &State::Queued && isCaptured(Queued.Stream))))
    return;
  Queued.Id = tick();
  Queued.PathDepth = Now.Taken->Depth;
  (Now.*Into).add(std::move(Queued));
}

llvm::SmallVector<const Operation *, 4>
World::pendingIn(const Work &All, const Object &Which) const {
  llvm::SmallVector<const Operation *, 4> Found;
  for (const Operation &Each : llvm::reverse(All.operations()))
    if (Each.On == &Which && (!Each.Guard || decide(Each.Guard) != false))
      Found.push_back(&Each);
  return Found;
}

void World::forgetWork() {
  Now.Queued.finishAll();
  Now.Messages.finishAll();
  Now.Capturing.reset();
  Now.Closed.clear();
  Blank.clear();
}

void World::release(Release Ending) {
  Ending.At = here();
  tell(&Observer::onRelease, Ending);
  const Object *Ended = Ending.What.target();
  if (!Ended || Ended->Is == Object::Variable || Ended->Is == Object::Temporary)
    return;
  Status &Own = changeStatus(*Ended);
  // One release among the parts of a block says nothing about the others, and
  // CUDA refuses what another of its functions has to release.
  const api::Function *Allocator = Ended->Allocator;
  const bool IsRefused = Ending.Through && Ending.Through->isCuda() &&
                         Ending.Through->Is.From != api::Library::User &&
                         Allocator && !Allocator->ReleasedBy.empty() &&
                         !llvm::is_contained(Allocator->ReleasedBy, Ending.By);
  if (!Ending.What.amount().isZero() || IsRefused) {
    Own.Is = Status::Doubtful;
    return;
  }
  const Term *Needs = Ending.What->Needs;
  if (!Needs || Own.Is == Status::Live)
    Own.EndedIf = Needs;
  else if (Own.EndedIf)
    Own.EndedIf = Make.either(Own.EndedIf, Needs);
  Own.Is = Status::Released;
  Own.Since = Now.Taken;
  Own.Ended = here();
  Own.EndedWhen = tick();
  Own.EndedBy = Ending.Through ? &Ending.Through->Is : nullptr;
  Own.EndedByDestructor = false;
  for (const CallSite *Site = Stack; Site; Site = Site->Caller)
    Own.EndedByDestructor |= Site->Callee->Kind == ir::FunctionKind::Destructor;
}

} // namespace cudalint::host
