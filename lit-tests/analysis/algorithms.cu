// RUN: %check-rule cuda-device-memory-on-host %s
// RUN: %exits 1 cuda-lint --checks=-cuda-device-memory-on-host,-cuda-resource-leak %s > %t
// RUN: FileCheck %s --implicit-check-not=warning: < %t
#include "../rules/Inputs/Host.h"
#include <cub/device/device_reduce.cuh>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include <thrust/reduce.h>
#include <vector>

float rawPointersChooseTheHost() {
  float *d = deviceArray<float>(64);
  thrust::fill(d, d + 64, 1.0f);                 // finds
  return thrust::reduce(thrust::host, d, d + 64); // finds
}

void hostMemoryUnderDevicePolicy(cudaStream_t stream) {
  std::vector<float> h(64);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}thrust::fill uses it on the device [cuda-host-library-operand]
  thrust::fill(thrust::device, h.data(), h.data() + 64, 1.0f);
  float onStack[64];
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-host-library-operand]
  thrust::fill_n(thrust::cuda::par.on(stream), onStack, 64, 1.0f);
}

static void sum(void *scratch, size_t &bytes, const float *in, float *out) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}cub::DeviceReduce::Sum uses it on the device [cuda-host-library-operand]
  cub::DeviceReduce::Sum(scratch, bytes, in, out, 64);
}
float resultOnTheHost() {
  float total;
  size_t bytes = 1024;
  sum(deviceArray<char>(bytes), bytes, deviceArray<float>(64), &total);
  return total;
}

// Correct.

float policiesAndWrappers(float *unknown) {
  float *d = deviceArray<float>(64), h[64];
  thrust::fill(thrust::device, d, d + 64, 1.0f);
  thrust::fill(h, h + 64, 1.0f);
  thrust::fill(unknown, unknown + 64, 1.0f);
  thrust::fill(thrust::device, unknown, unknown + 64, 1.0f);
  const thrust::device_ptr<float> wrapped(d);
  thrust::copy(h, h + 64, wrapped);
  thrust::copy(wrapped, wrapped + 64, h);
  return thrust::reduce(wrapped, wrapped + 64);
}

void sizeQueryReadsNothing() {
  float placeholder, *d = deviceArray<float>(64), *out = deviceArray<float>(1);
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, &placeholder, &placeholder, 64);
  cub::DeviceReduce::Sum(deviceArray<char>(bytes), bytes, d, out, 64);
}
