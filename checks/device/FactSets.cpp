#include "checks/device/FactSets.h"
#include <map>
#include <set>

namespace cudalint::device {

Observation &common(Fact &Any) {
  return std::visit([](Observation &Each) -> Observation & { return Each; },
                    Any);
}

FactKey keyOf(const Fact &Any) {
  // Which accesses a missing barrier leaves unordered depends on the block.
  if (const auto *Race = std::get_if<Conflict>(&Any);
      Race && Race->Needs != Conflict::Atomic)
    return {Any.index(), keyOf(Race->Since), {Race->Memory.key(), -1}};
  return std::visit(
      [&](const Observation &Each) {
        return FactKey(Any.index(), keyOf(Each.Where.At), Each.Identity);
      },
      Any);
}

bool isTelling(const Fact &Any) {
  if (const auto *Short = std::get_if<Shortfall>(&Any))
    return Short->Covered || Short->UnderCeiling;
  const auto *Product = std::get_if<NarrowProduct>(&Any);
  return !Product || Product->Reaches;
}

void keepCommon(std::vector<Fact> &Facts, llvm::ArrayRef<Fact> Others) {
  std::set<FactKey> Confirmed;
  for (const Fact &Each : Others)
    Confirmed.insert(keyOf(Each));
  llvm::erase_if(Facts, [&](const Fact &Each) {
    return !Confirmed.contains(keyOf(Each));
  });
}

void thinConflicts(std::vector<Fact> &Facts) {
  const auto Rank = [](const Conflict &Each) {
    return std::tuple(Each.AcrossBlocks, Each.Needs, Each.Kind);
  };
  std::map<std::pair<const void *, const void *>, const Conflict *> Best;
  for (const Fact &Each : Facts)
    if (const auto *Found = std::get_if<Conflict>(&Each)) {
      const Conflict *&Kept = Best[{Found->Memory.key(), keyOf(Found->Since)}];
      if (!Kept || Rank(*Found) < Rank(*Kept))
        Kept = Found;
    }
  const auto Tells = [&](const Conflict &Found) {
    const auto Covers = [&](const auto &Other) {
      return Other.second->Since == Found.Since &&
             Other.second->Needs == Conflict::BlockBarrier;
    };
    return Best[{Found.Memory.key(), keyOf(Found.Since)}] == &Found &&
           (Found.Needs != Conflict::WarpBarrier ||
            llvm::none_of(Best, Covers));
  };
  std::vector<Fact> Kept;
  for (const Fact &Each : Facts)
    if (const auto *Found = std::get_if<Conflict>(&Each);
        !Found || Tells(*Found))
      Kept.push_back(Each);
  Facts = std::move(Kept);
}

const Witness *counterpart(const Fact &Any) {
  if (const auto *Race = std::get_if<Conflict>(&Any))
    return &Race->Other;
  if (const auto *Read = std::get_if<EarlyRead>(&Any))
    return &Read->Copy;
  const auto *Write = std::get_if<Refill>(&Any);
  return Write ? &Write->Reader : nullptr;
}

void findSharedWaits(std::vector<Fact> &Facts) {
  struct Gap {
    size_t End, Begin;
    Fact *Of;
  };
  // Other inputs give another trace.
  std::map<std::pair<size_t, decltype(InputValues::Named)>, std::vector<Gap>>
      ByKindAndTrace;
  for (Fact &Each : Facts) {
    const Witness *Other = counterpart(Each);
    const auto *Race = std::get_if<Conflict>(&Each);
    if (!Other || (Race && (Race->Needs == Conflict::Atomic ||
                            Race->Needs == Conflict::WarpBarrier)))
      continue;
    const Observation &Own = common(Each);
    ByKindAndTrace[{Each.index(), Own.Inputs.Named}].push_back(
        {std::max(Other->Time, Own.Where.Time),
         std::min(Other->Time, Own.Where.Time), &Each});
  }
  for (std::vector<Gap> &Gaps : llvm::make_second_range(ByKindAndTrace)) {
    std::ranges::stable_sort(Gaps, {}, &Gap::End);
    const Gap *First = nullptr;
    for (const Gap &Each : Gaps) {
      if (!First || Each.Begin >= First->End)
        First = &Each;
      common(*Each.Of).SharesWaitWith = common(*First->Of).Where;
    }
  }
}

} // namespace cudalint::device
