#ifndef CUDA_LINT_CHECKS_SYMBOLIC_NUMBER_H
#define CUDA_LINT_CHECKS_SYMBOLIC_NUMBER_H

#include <cstdint>

namespace cudalint::symbolic {

/// Either an integer, or a random 128-bit stand-in for an unknown one. Sums and
/// products of stand-ins obey the same algebra as the values that they stand
/// for, so n + 1 - n is 1 and equal numbers mean equal values.
using Number = __int128;
using RawNumber = unsigned __int128;

/// Beyond every C++ integer, and far below almost every stand-in.
constexpr Number Huge = Number(1) << 66;

inline bool isKnown(Number Value) { return Value > -Huge && Value < Huge; }

inline Number plus(Number Left, Number Right) {
  return RawNumber(Left) + RawNumber(Right);
}
inline Number minus(Number Left, Number Right) {
  return RawNumber(Left) - RawNumber(Right);
}
inline Number times(Number Left, Number Right) {
  return RawNumber(Left) * RawNumber(Right);
}

/// The stand-in for an unknown function of two numbers. LLVM's hashes may
/// differ from run to run, and findings must not.
inline Number scramble(Number Left, Number Right) {
  constexpr RawNumber Odd =
      RawNumber(0x9e3779b97f4a7c15) << 64 | 0xd1b54a32d192ed03;
  RawNumber Mixed = (RawNumber(Left) + Odd) * Odd;
  Mixed = ((Mixed ^ (Mixed >> 61)) + RawNumber(Right)) * Odd;
  Mixed = (Mixed ^ (Mixed >> 67)) * Odd;
  return Mixed ^ (Mixed >> 64);
}

} // namespace cudalint::symbolic

#endif
