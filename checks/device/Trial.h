#ifndef CUDA_LINT_CHECKS_DEVICE_TRIAL_H
#define CUDA_LINT_CHECKS_DEVICE_TRIAL_H

#include "checks/device/LaunchRecord.h"
#include "checks/device/Search.h"

namespace cudalint::device {

/// Values to try for what a launch leaves unknown.
struct Guess {
  Dim Block{1, 1, 1};
  std::optional<int64_t> FreeSize;
  /// Values for the inputs, by leaf. The block must follow from them.
  llvm::SmallVector<std::pair<const Term *, Number>, 0> Inputs;
};

/// What the launch says about some bytes of a kernel's parameter.
struct KnownArgument {
  unsigned Parameter;
  int64_t Offset, Size;
  const Term *Value;
};

/// Runs kernels for all of their threads at once.
class Tracer {
public:
  virtual ~Tracer() = default;
  virtual void trace(FunctionRef Kernel,
                     llvm::ArrayRef<KnownArgument> Arguments, Trace &Into) = 0;
  /// For a kernel with warp-wide matrix or asynchronous instructions: how many
  /// axes of threadIdx its code names. Otherwise 0.
  virtual unsigned axesOfWarps(FunctionRef Kernel) = 0;
  /// They hear of pointers that outlive their functions.
  llvm::ArrayRef<host::Observer *> Observers;
};

/// One run of a kernel under one launch and one guess.
class Trial {
public:
  Trial(Tracer &Executor, const LaunchRecord &Launch, Guess Tried);

  /// False for a launch that cannot start, or a guess that an assertion denies.
  bool isPossible();
  const Trace &trace() const { return Run; }
  std::vector<Fact> facts();
  /// In steps of the executor, or their worth.
  uint64_t cost() const;

private:
  bool bindGeometry();
  void bindArguments();
  /// A term of the host's as one of the trace's.
  const Term *translate(const Term *OfHost);
  const Term *pointer(const PassedValue &Given);
  Object &region(const PassedValue &Given);

  // LaunchFacts.cpp
  void findShortfall(unsigned Axis);
  void findHostCodeCalls();
  void findPlainGridSync();
  bool isCertain(const Overrun &Found) const;

  const LaunchRecord &Launch;
  Guess Tried;
  Trace Run;
  Terms &Make = Run.Memory.Make;
  Search In{Run};
  bool Started = false;
  /// Parallel to Launch.Passed.
  std::vector<KnownArgument> Arguments;
  llvm::DenseMap<const Term *, const Term *> Translated;
  /// By fingerprint.
  std::map<Number, const Term *> Guessed;
  llvm::DenseMap<const Object *, Object *> Buffers;
};

} // namespace cudalint::device

#endif
