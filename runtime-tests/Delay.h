// Holds a stream back, so that a race is lost every time.

#pragma once

/// Unlike clock64, this stays valid when a preempted block changes processor.
static __device__ unsigned long long nanoseconds() {
  unsigned long long Now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(Now));
  return Now;
}

/// Runs for a second. Launch it with one thread.
static __global__ void delay() {
  const unsigned long long Start = nanoseconds();
  while (nanoseconds() - Start < 1000000000) {
  }
}
