#include "../Proof.h"
#include <algorithm>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>

int main() {
  const int Count = 1 << 20;
  int *In, *Out;
  CHECK(cudaMalloc(&In, Count * sizeof(int)));
  CHECK(cudaMalloc(&Out, Count * sizeof(int)));
  CHECK(cudaMemset(In, 0, Count * sizeof(int)));
  size_t Bytes = 0;
  CHECK(cub::DeviceRadixSort::SortKeys(nullptr, Bytes, In, Out, Count));
  CHECK(cub::DeviceReduce::Sum(nullptr, Bytes, Out, In, Count));
  void *Storage;
  CHECK(cudaMalloc(&Storage, Bytes));
  CHECK(cub::DeviceRadixSort::SortKeys(Storage, Bytes, In, Out, Count));
  CHECK(cub::DeviceReduce::Sum(Storage, Bytes, Out, In, Count));
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(Storage));
  CHECK(cudaFree(In));
  CHECK(cudaFree(Out));
}
