#ifndef CUDA_LINT_DRIVER_SUPPORT_CPUTIMER_H
#define CUDA_LINT_DRIVER_SUPPORT_CPUTIMER_H

#include <ctime>

namespace cudalint {

/// Adds the CPU time of its own life to a count of seconds.
class CpuTimer {
public:
  explicit CpuTimer(double &Total) : Total(Total) {}
  CpuTimer(const CpuTimer &) = delete;
  ~CpuTimer() { Total += double(std::clock() - Start) / CLOCKS_PER_SEC; }

private:
  double &Total;
  std::clock_t Start = std::clock();
};

} // namespace cudalint

#endif
