#ifndef CUDA_LINT_CHECKS_DEVICE_LAUNCHRECORD_H
#define CUDA_LINT_CHECKS_DEVICE_LAUNCHRECORD_H

#include "checks/device/Trace.h"

namespace cudalint::device {

/// A scalar that the host passes, alone or in a struct.
struct PassedValue {
  enum Type { Number, Pointer, HostFunction } Kind = Number;
  unsigned Parameter = 0;
  int64_t Offset = 0;
  Declaration Named;
  Location Written;
  /// The number, or the pointer's offset in its buffer.
  const Term *Amount = nullptr;
  Location Origin;
  const Object *Buffer = nullptr;
  const Term *BufferSize = nullptr;
  bool BufferIsAligned = false, MayBeNull = false;
  /// Where host code built the object with virtual functions that is there.
  Location HostBuilt;
};

/// An integer that the host has copied to a __constant__ variable.
struct ConstantValue {
  link::GlobalRef Variable;
  int64_t Offset, Size;
  const Term *Amount;
};

/// Sizes to try for an unknown. The last suits whatever tiles a kernel may take
/// for granted.
constexpr std::array<int64_t, 3> SizeGuesses{1000, 77, 3 * 4096L};

/// What a launch passes to its kernel, in the terms of the host's execution.
/// Without At, a launch of which nothing is known.
struct LaunchRecord {
  FunctionRef Kernel;
  Place At;
  Location SharedWritten;
  std::array<const Term *, 3> Grid{}, Block{};
  const Term *SharedBytes = nullptr;
  /// The extents of the grid that are quotients, and may leave a remainder.
  std::array<const Division *, 3> Divisions{};
  /// A branch has tested the dividend.
  std::array<bool, 3> WasTested{};
  std::optional<bool> Cooperative;
  std::optional<Dim> Cluster;
  std::vector<PassedValue> Passed;
  std::vector<ConstantValue> Constants;
  /// The execution that the terms are of, and its way to the launch.
  const Memory *Host = nullptr;
  const Path *Taken = nullptr;
  /// The one input that grid and shared size depend on, if the way here allows
  /// it to be each of the guesses.
  const Term *FreeSize = nullptr;

  static LaunchRecord of(const host::Launch &Launched, host::World &Memory);
  /// Of the arguments it has only the amounts of plain numbers.
  static LaunchRecord shapeOf(const host::Launch &Launched,
                              const host::World &Memory);
  static LaunchRecord unknown(FunctionRef Kernel, Terms &Make);

  bool knowsBlock() const;
  /// Equal for records that lead to the same facts.
  uint64_t signature() const;
  /// "launched here with 4 blocks of 256 threads", then the callers.
  std::vector<Note> notes() const;
};

/// "256", or "32 x 4".
std::string spell(const Dim &Extents);

/// The calls that lead to a place, innermost first.
std::vector<Note> callersOf(const Place &At);

/// The bytes of the __shared__ variables that a kernel uses on every path.
int64_t staticSharedBytes(FunctionRef Kernel);

} // namespace cudalint::device

#endif
