#include "checks/host/Work.h"
#include "checks/Limits.h"
#include "checks/models/Hardware.h"

namespace cudalint::host {

bool Span::overlaps(const Span &Other) const {
  if (Whole || Other.Whole)
    return true;
  const std::optional<int64_t> Distance = (Other.Begin - Begin).constant();
  if (!Distance || *Distance == 0)
    return Distance.has_value();
  // Hardly any launch has fewer threads than this.
  const Span &Earlier = *Distance > 0 ? *this : Other;
  return Earlier.Size &&
         (*Earlier.Size *
          int64_t{Earlier.Spread && !(Spread && Other.Spread) ? WarpSize : 1})
                 .constant() > std::abs(*Distance);
}

bool Operation::precedes(const Queue &Next) const {
  return Next.Is == Queue::Unknown ||
         llvm::any_of(Followers, [&](const Queue &Known) {
           return Known.mayBe(Next) ||
                  (Known.Is == Queue::Unknown && Next.Is != Queue::Event) ||
                  (Known.mayShareDevice(Next) &&
                   ((Known.Is == Queue::Legacy && Next.waitsForLegacy()) ||
                    (Next.Is == Queue::Legacy && Known.waitsForLegacy())));
         });
}

bool Operation::conflictsWith(const Operation &Later) const {
  // One kernel on several streams, over one buffer, is a load test.
  if (On != Later.On || By == Agent::Runtime || Later.By == Agent::Runtime ||
      As == api::Role::ScalarIn || (Kernel && Kernel == Later.Kernel) ||
      Coordinated || !Bytes.overlaps(Later.Bytes))
    return false;
  // Two kernels may share out a buffer, or meet in it through atomics.
  return By == Later.By
             ? Writes != Later.Writes && !Later.Coordinated
             : (Writes || Later.Writes) && (!Later.Coordinated || Later.Writes);
}

static void follow(Operation &Earlier, const Queue &Later) {
  if (!llvm::is_contained(Earlier.Followers, Later))
    Earlier.Followers.push_back(Later);
}

llvm::ArrayRef<Operation> Work::operations() const {
  return Pending ? llvm::ArrayRef(*Pending) : llvm::ArrayRef<Operation>();
}

std::vector<Operation> &Work::owned() {
  if (!Pending || Pending.use_count() > 1)
    Pending = std::make_shared<std::vector<Operation>>(operations().vec());
  return *Pending;
}

void Work::add(Operation Queued) {
  std::vector<Operation> &All = owned();
  llvm::erase_if(All, [&](const Operation &Old) {
    return Old.On == Queued.On && Old.Writes == Queued.Writes &&
           Old.By == Queued.By && Old.Stream == Queued.Stream &&
           Old.Bytes.Begin == Queued.Bytes.Begin;
  });
  if (All.size() >= limits::PendingOperations)
    All.erase(All.begin());
  Queued.Followers = {Queued.Stream};
  All.push_back(std::move(Queued));
}

void Work::advance(const Queue &Stream) { wait(Stream, Stream); }

void Work::supersede(const Queue &Stream) {
  if (Pending)
    for (Operation &Each : owned())
      Each.IsLatest &= Each.Stream != Stream;
}

void Work::record(const Queue &Event, const Queue &Stream) {
  advance(Stream);
  for (Operation &Each : owned()) {
    llvm::erase(Each.Followers, Event);
    if (Each.precedes(Stream))
      follow(Each, Event);
  }
}

void Work::wait(const Queue &Stream, const Queue &Event) {
  if (!Pending)
    return;
  for (Operation &Each : owned())
    if (Each.precedes(Event))
      follow(Each, Stream);
}

void Work::finish(const Queue &Awaited) {
  if (Pending)
    llvm::erase_if(
        owned(), [&](const Operation &Each) { return Each.precedes(Awaited); });
}

void Work::finishDevice(std::optional<int64_t> Device) {
  if (Pending)
    llvm::erase_if(owned(), [&](const Operation &Each) {
      return llvm::any_of(Each.Followers, [&](const Queue &Later) {
        return Later.Is != Queue::Event &&
               Later.mayShareDevice({.Device = Device});
      });
    });
}

Work Work::join(const Work &A, const Work &B, const Term *OnA,
                unsigned CommonDepth, Terms &Make) {
  auto IsNew = [&](const Operation &Each) {
    return Each.PathDepth > CommonDepth;
  };
  if (A.Pending == B.Pending && llvm::none_of(A.operations(), IsNew))
    return A;

  Work Joined;
  auto Take = [&](const Work &From, const Term *Taken, const Work &Other) {
    for (Operation Each : From.operations()) {
      const Operation *Twin =
          llvm::find_if(Other.operations(),
                        [&](const Operation &It) { return It.Id == Each.Id; });
      if (Twin != Other.operations().end()) {
        if (&From == &B)
          continue;
        for (const Queue &Later : Twin->Followers)
          follow(Each, Later);
      } else if (!IsNew(Each)) {
        continue;
      } else {
        Each.Guard = Each.Guard ? Make.both(Taken, Each.Guard) : Taken;
      }
      Each.PathDepth = std::min(Each.PathDepth, CommonDepth);
      if (Joined.operations().size() < limits::PendingOperations)
        Joined.owned().push_back(std::move(Each));
    }
  };
  Take(A, OnA, B);
  Take(B, Make.negate(OnA), A);
  return Joined;
}

} // namespace cudalint::host
