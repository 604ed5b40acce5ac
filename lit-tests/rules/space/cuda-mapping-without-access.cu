// RUN: %check-rule cuda-mapping-without-access %s
#include "../Inputs/Host.h"
#include <cuda.h>

template <size_t Page> struct Arena {
  CUdeviceptr base;
  Arena() { cuMemAddressReserve(&base, 8 * Page, 0, 0, 0); }
  float *map(int page) {
    cuMemMap(base + page * Page, Page, 0, 1, 0); // note: mapped here
    return (float *)(base + page * Page);
  }
  void open(int first, int count) { cuMemSetAccess(base + first * Page, count * Page, nullptr, 1); }
};
#define FILL(p) produce<<<1, 64>>>(p, 64)

void grown() {
  Arena<1 << 21> arena;
  float *first = arena.map(0), *second = arena.map(1);
  arena.open(0, 1);
  FILL(first);
  FILL(second);              // finds
  // says: 'second' is mapped, but no device has access to it
  // remedy: call cuMemSetAccess for that range before kernel 'produce' uses it
  cudaMemset(second, 0, 16); // finds
  // says: 'second' is mapped, but no device has access to it
  // remedy: call cuMemSetAccess for that range before cudaMemset uses it
  arena.open(0, 2);
  FILL(second);
}

void unknownCount(int pages) {
  Arena<1 << 21> arena;
  float *second = arena.map(1);
  arena.open(0, pages);
  FILL(second);
}

void openedElsewhere() {
  Arena<1 << 21> arena;
  float *first = arena.map(0);
  runElsewhere();
  FILL(first);
}
