// Holds a stream back, so that a race is lost every time.

#pragma once

/// Runs for about half a second. Launch it with one thread.
static __global__ void delay() {
  const long long Start = clock64();
  while (clock64() - Start < 1000000000) {
  }
}
