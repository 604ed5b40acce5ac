#include "checks/rules/Culprits.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint {

Culprit culpritAt(llvm::ArrayRef<symbolic::Place> Places, std::string Detail) {
  Culprit Result{{}, std::move(Detail)};
  for (const symbolic::Place &Each : Places) {
    if (!Each)
      continue;
    Result.At.push_back(Each.At);
    for (const symbolic::CallSite *Site = Each.Within; Site;
         Site = Site->Caller)
      if (Site->At)
        Result.At.push_back(Site->At);
  }
  return Result;
}

namespace {

struct CulpritFinder {
  using Culprits = std::vector<Culprit>;

  static Culprits at(ir::Location Where, const llvm::Twine &Detail = "") {
    return {culpritAt({{Where}}, Detail.str())};
  }
  static Culprits inKernel(const device::Observation &Fact,
                           const llvm::Twine &Detail) {
    return at({Fact.Kernel.In, Fact.Kernel->Is.Span}, Detail);
  }
  static Culprits wait(const device::Observation &Fact) {
    if (!Fact.SharesWaitWith.At)
      return {};
    Culprits All = at(Fact.SharesWaitWith.At);
    llvm::append_range(All.front().At, Fact.SharesWaitWith.Calls);
    return All;
  }

  Culprits operator()(const device::Observation &) const { return {}; }
  Culprits operator()(const device::EarlyRead &Fact) const {
    return wait(Fact);
  }
  Culprits operator()(const device::Refill &Fact) const { return wait(Fact); }
  Culprits operator()(const device::Conflict &Fact) const {
    // Code that counts on lockstep does so up to the next barrier.
    if (Fact.Needs == device::Conflict::WarpBarrier)
      return {
          culpritAt({{{Fact.Kernel.In, Fact.Kernel->Is.Span}}, {Fact.Since}})};
    // What follows the earlier access orders it before all later ones.
    Culprits All = wait(Fact);
    if (Fact.Kind == device::Conflict::ReadAndWrite) {
      llvm::append_range(All, at(Fact.Other.At, "earlier"));
      llvm::append_range(All.back().At, Fact.Other.Calls);
    }
    // The same two threads meet in one array after another.
    if (Fact.Needs == device::Conflict::Atomic && !Fact.Where.Branches.empty())
      llvm::append_range(All, at(Fact.Where.Branches.back().At,
                                 Fact.Where.Thread + Fact.Other.Thread +
                                     llvm::Twine(Fact.Kind)));
    return All;
  }
  Culprits operator()(const device::Divergence &Fact) const {
    return at(Fact.Absent.At);
  }
  Culprits operator()(const device::MaskFault &Fact) const {
    if (Fact.Absent.At)
      return at(Fact.Absent.At);
    return inKernel(Fact,
                    llvm::Twine(Fact.Kind) + " " + llvm::Twine(Fact.Mask));
  }
  Culprits operator()(const device::UnwrittenRead &Fact) const {
    return at(Fact.Memory.At, Fact.Memory.Name);
  }
  Culprits operator()(const device::SharedOverlap &Fact) const {
    return {culpritAt({{Fact.Written.At}}), culpritAt({{Fact.Destroyed.At}})};
  }
  Culprits operator()(const device::InclusiveGuard &Fact) const {
    return at(Fact.Guard);
  }
  Culprits operator()(const device::Overrun &Fact) const {
    if (Fact.TightGuard)
      return at(Fact.TightGuard);
    if (Fact.In == device::Overrun::DynamicShared && Fact.Offset >= 0)
      return sharedSize(Fact);
    // One guard keeps an index out of all the buffers that it is used for.
    Culprits All = inKernel(
        Fact, Fact.Where.Thread + " " +
                  std::to_string(Fact.Offset /
                                 std::max<int64_t>(Fact.AccessSize, 1)));
    if (Fact.Offset < 0)
      return All;
    if (Fact.In == device::Overrun::Buffer)
      llvm::append_range(All, inKernel(Fact, Fact.Memory.Name));
    if (Fact.In == device::Overrun::Array)
      All.push_back(culpritAt({{Fact.Memory.At}}, Fact.Memory.Name.str()));
    // Kernels with no guard each need their own, whatever the buffer's size.
    else if (Fact.Guarded && !Fact.History.empty())
      All.push_back(culpritAt({{Fact.History.front().At, Fact.AllocatedIn}}));
    return All;
  }
  Culprits operator()(const device::Misalignment &Fact) const {
    // The second entry is the launch's argument, if the host moved it.
    return Fact.History.size() > 1 ? at(Fact.History.back().At) : Culprits();
  }
  Culprits operator()(const device::NarrowProduct &Fact) const {
    return Fact.Product ? inKernel(Fact, llvm::Twine(*Fact.Product))
                        : Culprits();
  }
  Culprits operator()(const device::HostCodeCall &Fact) const {
    return at(Fact.Origin);
  }
  Culprits operator()(const device::BarrierFault &Fact) const {
    return at(Fact.Other.At);
  }
  Culprits operator()(const device::AbsentPeer &Fact) const {
    return inKernel(Fact, Fact.IsEarly ? "first" : "last");
  }
  Culprits operator()(const device::WrongBlock &Fact) const {
    return inKernel(
        Fact, llvm::Twine(Fact.Wanted[0] * Fact.Wanted[1] * Fact.Wanted[2]));
  }
  Culprits operator()(const device::LoneResult &Fact) const {
    return at(Fact.Call.At);
  }

  /// The variable that a function gives to several launches.
  static Culprits sharedSize(const device::Overrun &Fact) {
    if (!Fact.SharedWritten || !Fact.Launch.Within)
      return {};
    const llvm::StringRef Name =
        ir::spelling(*Fact.SharedWritten.In, Fact.SharedWritten.Span);
    const symbolic::FunctionRef In = Fact.Launch.Within->Callee;
    const auto IsInName = [](char Byte) {
      return llvm::isAlnum(Byte) || Byte == '_';
    };
    if (Name.empty() || llvm::isDigit(Name[0]) || !llvm::all_of(Name, IsInName))
      return {};
    return at({In.In, In->Is.Span}, Name);
  }
};

} // namespace

std::vector<Culprit> culpritsOf(const device::Fact &Any) {
  return std::visit(CulpritFinder(), Any);
}

} // namespace cudalint
