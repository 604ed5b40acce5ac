// clang-format off
// RUN: %check-rule cuda-resource-leak,cuda-allocation-result-lost,cuda-interior-free %s
// clang-format on
#include "../rules/Inputs/Host.h"

struct Table {
  float *slots = deviceArray<float>(64);
};
size_t open(bool large) {
  return large ? reinterpret_cast<size_t>(new Table)
               : reinterpret_cast<size_t>(new Table);
}
void close(size_t handle) {
  auto *table = reinterpret_cast<Table *>(handle);
  cudaFree(table->slots);
  delete table;
}
void opensAndCloses() { close(open(askElsewhere())); }

void intoAbsentTable() {
  void **table = nullptr;
  cudaMalloc(&table[0], 64);
}

extern int owned;
void byOwnershipFlag(float *host) {
  float *alias;
  cudaHostGetDevicePointer(&alias, host, 0);
  if (owned)
    cudaFree(alias);
}
void withNoFlag() {
  float *alias, *host = pinnedArray<float>(64);
  cudaHostGetDevicePointer(&alias, host, 0);
  cudaFree(alias); // finds
  cudaFreeHost(host);
}

void interiorBehindFlag() {
  float *data = deviceArray<float>(64);
  if (askElsewhere())
    cudaFree(data + 4); // finds
}
