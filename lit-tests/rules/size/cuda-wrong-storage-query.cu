// RUN: %check-rule cuda-wrong-storage-query %s
#include "../Inputs/Host.h"
#include <algorithm>
#include <cub/device/device_reduce.cuh>

struct Scratch {
  size_t bytes = 0;
  void *storage = nullptr;
  void allocate() { cudaMalloc(&storage, bytes); }
};
#define REDUCE(How, s) cub::DeviceReduce::How(s.storage, s.bytes, in, out, n)

template <class T> void overwritten(const T *in, T *out, int n) {
  Scratch s;
  REDUCE(Sum, s); // note: the right size is asked for here
  REDUCE(Max, s); // note: and overwritten here
  s.allocate();
  REDUCE(Sum, s); // finds
  // says: 's.bytes' holds the size for cub::DeviceReduce::Max, not for cub::DeviceReduce::Sum
  // remedy: give cub::DeviceReduce::Sum a size variable of its own, and allocate the larger size
  REDUCE(Max, s);
}
template void overwritten(const int *, int *, int);

void larger(const int *in, int *out, int n) {
  Scratch s, t;
  REDUCE(Sum, s);
  REDUCE(Max, t);
  s.bytes = std::max(s.bytes, t.bytes);
  s.allocate();
  REDUCE(Sum, s);
  REDUCE(Max, s);
}

void oneQuery(const int *in, int *out, int n) {
  Scratch s;
  REDUCE(Max, s);
  s.allocate();
  REDUCE(Min, s);
}
