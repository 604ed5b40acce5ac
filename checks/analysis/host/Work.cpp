#include "checks/analysis/host/Work.h"

namespace cudalint::host {

static constexpr size_t MaxPending = 48;

bool Span::overlaps(const Span &Other) const {
  if (Whole || Other.Whole)
    return true;
  const std::optional<int64_t> Distance = (Other.Begin - Begin).constant();
  if (!Distance || *Distance == 0)
    return Distance.has_value();
  // Hardly any launch has fewer threads than this.
  constexpr int64_t Warp = 32;
  const Span &Earlier = *Distance > 0 ? *this : Other;
  return Earlier.Size &&
         (*Earlier.Size *
          (Earlier.Spread && !(Spread && Other.Spread) ? Warp : 1))
                 .constant() > std::abs(*Distance);
}

bool Operation::precedes(const Lane &Next) const {
  return Next.Is == Lane::Unknown ||
         llvm::any_of(Followers, [&](const Lane &Known) {
           return Known == Next ||
                  (Known.Is == Lane::Unknown && Next.Is != Lane::Event) ||
                  (Known.Is == Lane::Legacy && Next.waitsForLegacy()) ||
                  (Next.Is == Lane::Legacy && Known.waitsForLegacy());
         });
}

static void follow(Operation &Earlier, const Lane &Later) {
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
  if (All.size() >= MaxPending)
    All.erase(All.begin());
  Queued.Followers = {Queued.Stream};
  All.push_back(std::move(Queued));
}

void Work::advance(const Lane &Stream) { wait(Stream, Stream); }

void Work::record(const Lane &Event, const Lane &Stream) {
  advance(Stream);
  for (Operation &Each : owned()) {
    llvm::erase(Each.Followers, Event);
    if (Each.precedes(Stream))
      follow(Each, Event);
  }
}

void Work::wait(const Lane &Stream, const Lane &Event) {
  for (Operation &Each : owned())
    if (Each.precedes(Event))
      follow(Each, Stream);
}

void Work::finish(const Lane &Awaited) {
  llvm::erase_if(owned(),
                 [&](const Operation &Each) { return Each.precedes(Awaited); });
}

Work Work::join(const Work &A, const Path &ToA, const Work &B, const Path &ToB,
                unsigned CommonDepth) {
  auto IsNew = [&](const Operation &Each) {
    return Each.PathDepth > CommonDepth;
  };
  if (A.Pending == B.Pending && llvm::none_of(A.operations(), IsNew))
    return A;

  Work Joined;
  auto Take = [&](const Work &From, const Path &Taken, const Work &Other) {
    for (Operation Each : From.operations()) {
      const Operation *Twin =
          llvm::find_if(Other.operations(),
                        [&](const Operation &It) { return It.Id == Each.Id; });
      if (Twin != Other.operations().end()) {
        if (&From == &B)
          continue;
        for (const Lane &Later : Twin->Followers)
          follow(Each, Later);
      } else if (!IsNew(Each)) {
        continue;
      } else if (Each.Guard == 1) {
        Each.Guard = Taken.firstAfter(CommonDepth).value_or(1);
      }
      Each.PathDepth = std::min(Each.PathDepth, CommonDepth);
      if (Joined.operations().size() < MaxPending)
        Joined.owned().push_back(std::move(Each));
    }
  };
  Take(A, ToA, B);
  Take(B, ToB, A);
  return Joined;
}

} // namespace cudalint::host
