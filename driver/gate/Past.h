#ifndef CUDA_LINT_DRIVER_GATE_PAST_H
#define CUDA_LINT_DRIVER_GATE_PAST_H

#include "driver/gate/BaseCheckout.h"
#include "driver/gate/Changes.h"

namespace cudalint {

/// The project as of the merge base.
class Past {
public:
  Past(const MergeBase &Base, const Project &Code, const Options &Given)
      : Base(Base), Checkout(Base), Code(Code), Given(Given) {}

  /// Writes the copy that the rest works in, and compares with it the files
  /// that Today has read.
  llvm::Expected<FileChanges> open(const Survey &Today);

  /// The next two give files their old names in the work tree.
  llvm::Expected<Survey> analyse(Workspace &Shared) const;

  /// For a shard that has these of today's jobs: its part, detached.
  llvm::Expected<Snapshot> lowerShare(llvm::ArrayRef<Job> Share,
                                      Workspace &Shared) const;

private:
  llvm::Expected<Snapshot>
  lower(Workspace &Shared,
        llvm::function_ref<bool(const Job &)> IsWanted) const;
  Options optionsAtBase() const;
  std::vector<Job> pastJobs(const Project &Old) const;
  LineMap linesOf(const std::string &File) const;

  const MergeBase &Base;
  BaseCheckout Checkout;
  const Project &Code;
  const Options &Given;
};

} // namespace cudalint

#endif
