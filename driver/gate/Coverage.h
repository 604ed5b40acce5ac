#ifndef CUDA_LINT_DRIVER_GATE_COVERAGE_H
#define CUDA_LINT_DRIVER_GATE_COVERAGE_H

#include "driver/gate/Survey.h"
#include "llvm/ADT/StringSet.h"

namespace cudalint {

/// Tells where the lack of a finding means that there is no fault.
class Coverage {
public:
  /// A shard, or a run that was cut short, can tell that of no file.
  Coverage(const Survey &All, bool IsShard);

  /// Every unit that reads the file was analysed whole.
  bool sawWhole(llvm::StringRef File) const { return Whole.contains(File); }

  /// And no code that this run did not follow bears on its findings.
  bool isSettled(llvm::StringRef File) const {
    return sawWhole(File) && !Unsettled.contains(File);
  }

  std::vector<std::string> rulesRunOn(const std::string &File) const;

  /// For an entry that hid no finding: whether its fault is certainly gone.
  bool isRepaired(const BaselineEntry &Entry) const;

private:
  bool sawCause(const BaselineEntry &Entry) const;

  const Survey &All;
  /// The whole project was analysed, with no file left partial.
  bool Complete = false;
  /// Nor was one excluded on the command line, or a supporting one partial.
  bool SawEverything = false;
  llvm::StringSet<> Whole;
  /// The files whose findings may depend on code that this run did not follow.
  llvm::StringSet<> Unsettled;
};

} // namespace cudalint

#endif
