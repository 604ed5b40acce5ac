#ifndef CUDA_LINT_CHECKS_EXECUTE_WAVES_H
#define CUDA_LINT_CHECKS_EXECUTE_WAVES_H

#include "checks/execute/Setup.h"
#include <set>

namespace cudalint::execute {

/// Chooses the roots. A caller knows more than its callee, so a function that
/// is called is a root only for what no caller got to.
class Waves {
public:
  struct Next {
    FunctionRef Function;
    std::vector<uint32_t> Unreached;
    std::vector<FunctionRef> Alike;
    bool OnlyAfterSetup = false;
  };
  /// Counts among a method's blocks once it has run on a known object.
  static constexpr uint32_t OnKnownObject = UINT32_MAX;
  using Reached = std::map<uint64_t, std::set<uint32_t>>;

  Waves(Survey &Known, Setups &Plans, llvm::ArrayRef<FunctionRef> Entries)
      : Known(Known), Plans(Plans), Entries(Entries) {}

  std::vector<Next> next(const Reached &SoFar,
                         const llvm::DenseSet<uint64_t> &Taken);

private:
  bool isWorthARoot(FunctionRef Function);
  std::vector<Next> leftOver(const Reached &SoFar);
  std::vector<Next> give(std::vector<Next> Chosen);

  Survey &Known;
  Setups &Plans;
  llvm::ArrayRef<FunctionRef> Entries;
  unsigned Count = 0;
  std::set<uint64_t> Given;
};

} // namespace cudalint::execute

#endif
