#ifndef CUDA_LINT_CHECKS_ANALYSIS_DEVICE_LAUNCHRECORD_H
#define CUDA_LINT_CHECKS_ANALYSIS_DEVICE_LAUNCHRECORD_H

#include "checks/Finding.h"
#include "checks/analysis/Integer.h"
#include <array>

namespace clang {
class Expr;
class FunctionDecl;
class ValueDecl;
} // namespace clang

namespace cudalint::host {
struct Launch;
} // namespace cudalint::host

namespace cudalint::device {

/// A scalar that the host passes, alone or in a struct.
struct PassedValue {
  enum Type { Number, Pointer, HostFunction } Kind = Number;
  unsigned Parameter = 0;
  int64_t Offset = 0, Size = 0;
  const clang::ValueDecl *Name = nullptr;
  const clang::Expr *Written = nullptr;
  /// The number, or the pointer's offset in its buffer.
  Integer Amount;
  clang::SourceLocation Origin;

  unsigned Buffer = 0;
  std::optional<Integer> BufferSize;
  bool BufferIsAligned = false, MayBeNull = false;
  clang::SourceLocation Allocated;
  /// Where host code built the object with virtual functions that is there.
  clang::SourceLocation HostBuilt;
  const clang::FunctionDecl *Function = nullptr;
};

/// A grid extent that is a quotient, and may leave a remainder.
struct GridDivision {
  const clang::Expr *At = nullptr;
  Integer Dividend, Divisor;
};

/// What outlives a host::Launch. Without Written, a launch of which nothing is
/// known.
struct LaunchRecord {
  const clang::FunctionDecl *Kernel = nullptr;
  const clang::Expr *Written = nullptr, *SharedWritten = nullptr;
  std::array<Integer, 3> Grid, Block;
  Integer SharedBytes;
  std::array<GridDivision, 3> Divisions;
  std::optional<bool> Cooperative;
  std::vector<PassedValue> Passed;
  /// The atom of the one input that grid and shared size depend on.
  std::optional<uint64_t> FreeSize;
  /// The function that holds the launch, and the calls that lead to it.
  const clang::FunctionDecl *Launcher = nullptr;
  std::vector<Note> Callers;

  static LaunchRecord of(const host::Launch &Made);
  static LaunchRecord unknown(const clang::FunctionDecl &Kernel);

  bool knowsBlock() const;
  /// Equal for records that lead to the same facts.
  uint64_t signature() const;
  /// "launched here with 4 blocks of 256 threads", then the callers.
  std::vector<Note> notes() const;
};

/// The most threads that __launch_bounds__ allows.
std::optional<int64_t> launchBound(const clang::FunctionDecl &Kernel);

/// The calls that lead to a launch, innermost first.
std::vector<Note> callersOf(const host::Launch &Made);

} // namespace cudalint::device

#endif
