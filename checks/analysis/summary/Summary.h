// What passes between translation units. Nothing here refers to a syntax tree.

#ifndef CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_SUMMARY_H
#define CUDA_LINT_CHECKS_ANALYSIS_SUMMARY_SUMMARY_H

#include <cstdint>
#include <string>
#include <vector>

namespace cudalint {

struct Spot {
  /// Absolute.
  std::string File;
  unsigned Line = 0, Column = 0;

  bool operator==(const Spot &) const = default;
};

/// One thing that a function does whenever it is called.
struct Effect {
  enum Kind {
    Allocates,
    Releases,
    HostUse,
    KernelUse,
    SetsPointerMode,
    SetsDevice,
  } Does = Allocates;
  /// Stands for the result, or for SetsDevice says that Number is the device.
  static constexpr int NoArgument = -1;
  int Argument = NoArgument;
  Spot At;
  /// The API function that allocates or releases; empty for operator new.
  std::string By;
  /// By's arity, the mode, the device, or for a use whether it writes.
  int64_t Number = 0;

  bool operator==(const Effect &) const = default;
};

/// Of a function: some of its effects, while the rest stay unknown. Of a field:
/// the one allocation that it is given, or no effect if it is given others.
struct Summary {
  std::string Key;
  /// The definition.
  Spot At;
  std::vector<Effect> Effects;

  bool operator==(const Summary &) const = default;
};

/// A function that a unit needs and does not define.
struct WantedFunction {
  std::string Key;
  /// A word that the defining file must hold.
  std::string Word;
  /// One bit for each argument of which some call knows anything.
  unsigned KnownArguments = 0;
};

/// A field that a unit loads, and the methods elsewhere that may store to it.
struct WantedField {
  std::string Key;
  std::vector<WantedFunction> Methods;
};

/// What one unit offers to the others, and asks of them.
struct Interface {
  std::vector<Summary> Functions, Fields;
  std::vector<WantedFunction> Calls;
  std::vector<WantedField> Loads;
};

} // namespace cudalint

#endif
