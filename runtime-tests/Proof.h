// How a proof program reports a failure. The harness reads the exit status and
// the line printed, so a change here makes all evidence stale.

#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>

/// Ends the program unless a runtime, driver or library call succeeded.
#define CHECK(Call) proof::check((Call), #Call)

/// Ends the program unless a computed number is the right one.
#define EXPECT_EQ(Actual, Expected) proof::expect((Actual), (Expected), #Actual)

namespace proof {

constexpr int CallFailed = 10;
constexpr int WrongResult = 11;

inline int nameLength(const char *Call) {
  return static_cast<int>(std::strcspn(Call, "("));
}

inline void check(cudaError_t Status, const char *Call) {
  if (Status == cudaSuccess)
    return;
  std::printf("%s from %.*s\n", cudaGetErrorName(Status), nameLength(Call),
              Call);
  std::exit(CallFailed);
}

/// The driver and the libraries all give success the value zero.
template <typename StatusType> void check(StatusType Status, const char *Call) {
  if (static_cast<int>(Status) == 0)
    return;
  std::printf("status %d from %.*s\n", static_cast<int>(Status),
              nameLength(Call), Call);
  std::exit(CallFailed);
}

inline void expect(double Actual, double Expected, const char *What) {
  if (Actual == Expected)
    return;
  std::printf("%s is %.10g, not %.10g\n", What, Actual, Expected);
  std::exit(WrongResult);
}

} // namespace proof
