#ifndef CUDA_LINT_CHECKS_HOST_STOPWATCH_H
#define CUDA_LINT_CHECKS_HOST_STOPWATCH_H

#include <chrono>

namespace cudalint {

/// Adds its own lifetime to a count of seconds, unless that is null.
class Stopwatch {
public:
  explicit Stopwatch(double *Seconds)
      : Seconds(Seconds), Start(Seconds ? Clock::now() : Clock::time_point()) {}
  Stopwatch(const Stopwatch &) = delete;
  ~Stopwatch() {
    if (Seconds)
      *Seconds += std::chrono::duration<double>(Clock::now() - Start).count();
  }

private:
  using Clock = std::chrono::steady_clock;
  double *Seconds;
  Clock::time_point Start;
};

/// An observer whose hooks can be timed.
struct Timed {
  double *Seconds = nullptr;
};

} // namespace cudalint

#endif
