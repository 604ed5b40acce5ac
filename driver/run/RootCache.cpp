#include "driver/run/RootCache.h"

using namespace llvm;

namespace cudalint {

static void forEachPath(RootRecord &Result, PathVisitor Visit) {
  for (Record &Found : Result.Findings)
    forEachPath(Found, Visit);
  for (Remark &Function : Result.OverBudget)
    Visit(Function.At.File);
  forEachPath(Result.Sites, Visit);
}

std::string RootCache::keyOf(size_t Unit, bool IsOfThePast) const {
  return Shared.results()->key((IsOfThePast ? "past roots " : "roots ") +
                               Code.Units[Unit].Key);
}

RootCache::Entry &RootCache::entryOf(size_t Unit) {
  const auto [Known, IsNew] = Entries.try_emplace(Unit);
  if (IsNew)
    for (const bool IsOfThePast : {false, true})
      if (auto Saved = unpack<Results>(
              Shared.results()->load(keyOf(Unit, IsOfThePast)).value_or("")))
        Known->second.Old.merge(*Saved);
  return Known->second;
}

std::optional<RootRecord> RootCache::find(size_t Unit, const std::string &Key) {
  if (!Shared.results())
    return std::nullopt;
  Entry &Own = entryOf(Unit);
  Results::node_type Saved = Own.Old.extract(Key);
  std::optional<RootRecord> Result =
      Saved ? unpack<RootRecord>(Saved.mapped()) : std::nullopt;
  if (Result) {
    Own.InUse.insert(std::move(Saved));
    forEachPath(*Result, Paths.restorer());
  }
  return Result;
}

void RootCache::add(size_t Unit, const std::string &Key, RootRecord Result) {
  if (!Shared.results())
    return;
  Result.Seconds.clear();
  Result.Explanation.clear();
  forEachPath(Result, Paths.shortener());
  Entry &Own = entryOf(Unit);
  Own.InUse[Key] = pack(Result);
  Own.HasNew = true;
}

void RootCache::save() {
  for (auto &[Unit, Own] : Entries) {
    if (!Own.HasNew)
      continue;
    // As many again are kept, for runs on other files or with other rules.
    for (size_t Room = Own.InUse.size(); Room > 0 && !Own.Old.empty(); --Room)
      Own.InUse.insert(Own.Old.extract(Own.Old.begin()));
    Shared.results()->save(keyOf(Unit, Code.Jobs[Unit].IsOfThePast),
                           pack(Own.InUse));
    Shared.CacheHasGrown = true;
  }
}

} // namespace cudalint
