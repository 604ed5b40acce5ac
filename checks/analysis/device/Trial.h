#ifndef CUDA_LINT_CHECKS_ANALYSIS_DEVICE_TRIAL_H
#define CUDA_LINT_CHECKS_ANALYSIS_DEVICE_TRIAL_H

#include "checks/analysis/device/Executor.h"
#include "checks/analysis/device/LaunchRecord.h"
#include "checks/analysis/device/Search.h"

namespace cudalint::device {

/// Values to try for what a launch leaves unknown.
struct Guess {
  Dim Block{1, 1, 1};
  std::optional<int64_t> FreeSize;
};

/// One run of a kernel under one launch and one guess.
class Trial {
public:
  Trial(const Program &Code, const LaunchRecord &Launch, Guess Tried);

  /// False for a launch that cannot start, or a guess that an assertion denies.
  bool isPossible();
  const Trace &trace() const { return Run; }
  std::vector<Fact> facts();
  /// In steps of the executor, or their worth.
  uint64_t cost() const;

private:
  bool bindGeometry();
  void bindArguments();
  const Term *translate(const Integer &Value, unsigned Depth = 0);
  const Term *translate(const Atom &Part, unsigned Depth);
  const Term *pointer(const PassedValue &Given);

  // LaunchFacts.cpp
  void findShortfall(unsigned Axis);
  void findHostCodeCalls();
  void findPlainGridSync();
  bool isCertain(const Overrun &Found) const;

  const LaunchRecord &Launch;
  Guess Tried;
  Trace Run;
  Search In;
  bool Started = false;
  /// Parallel to Launch.Passed.
  std::vector<KnownArgument> Arguments;
  std::map<uint64_t, const Term *> Atoms, Guessed;
  std::map<unsigned, Region *> Buffers;
};

} // namespace cudalint::device

#endif
