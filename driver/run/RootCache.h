#ifndef CUDA_LINT_DRIVER_RUN_ROOTCACHE_H
#define CUDA_LINT_DRIVER_RUN_ROOTCACHE_H

#include "driver/run/Codebase.h"
#include "driver/run/UnitKey.h"
#include "driver/run/Workspace.h"
#include <set>

namespace cudalint {

/// A RootResult that has outlived its IR.
struct RootRecord {
  std::vector<Record> Findings;
  std::vector<Remark> OverBudget, Explanation;
  std::map<uint64_t, std::set<uint32_t>> Blocks;
  /// By file and offset: whether the buffers of a site were known.
  std::map<std::string, std::map<unsigned, bool>> Sites;
  std::map<std::string, double> Seconds;
};

inline auto fields(RootRecord &R) {
  return std::tie(R.Findings, R.OverBudget, R.Explanation, R.Blocks, R.Sites,
                  R.Seconds);
}

/// The results of roots, by a key that holds all that decides them. The roots
/// of one unit share an entry, since they are many and small.
class RootCache {
public:
  RootCache(const Codebase &Code, Workspace &Shared)
      : Code(Code), Shared(Shared), Paths{Code.Root} {}

  std::optional<RootRecord> find(size_t Unit, const std::string &Key);
  void add(size_t Unit, const std::string &Key, RootRecord Result);
  void save();

private:
  using Results = std::map<std::string, std::string>;
  struct Entry {
    Results Old, InUse;
    bool HasNew = false;
  };
  Entry &entryOf(size_t Unit);
  std::string keyOf(size_t Unit, bool IsOfThePast) const;

  const Codebase &Code;
  Workspace &Shared;
  PortablePaths Paths;
  std::map<size_t, Entry> Entries;
};

} // namespace cudalint

#endif
