// RUN: %check-rule cuda-device-memory-on-host %s
// RUN: %exits 1 cuda-lint '--checks=-*,cuda-host-memory-in-kernel,cuda-use-after-free,cuda-copy-past-allocation' %s > %t
// RUN: FileCheck %s --implicit-check-not=warning: < %t
// RUN: %exits 0 cuda-lint '--checks=-*,cuda-event-not-ready' %s
#include "../rules/Inputs/Host.h"
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

float rawPointerOnHost() {
  thrust::device_vector<float> values(64);
  return thrust::raw_pointer_cast(values.data())[0]; // finds
}

void hostVectorInKernel() {
  thrust::host_vector<float> values(64);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-host-memory-in-kernel]
  produce<<<1, 64>>>(thrust::raw_pointer_cast(&values[0]), 64);
}

static float *outlivesItsVector() {
  thrust::device_vector<float> values(64);
  return values.data().get();
}
// CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-use-after-free]
void dangling() { produce<<<1, 64>>>(outlivesItsVector(), 64); }

void pastTheEnd() {
  thrust::device_vector<float> values(64);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-copy-past-allocation]
  cudaMemset(thrust::raw_pointer_cast(&values[0]), 0, 128 * sizeof(float));
}

// Correct.

float throughThrust() {
  thrust::device_vector<float> values(8);
  values.resize(64);
  cudaMemset(values.data().get(), 0, 64 * sizeof(float));
  produce<<<1, 64>>>(thrust::raw_pointer_cast(values.data()), values.size());
  thrust::host_vector<float> back = values;
  return values[0] + back[0] + *thrust::device_pointer_cast(values.data().get());
}

float copyWaits(const thrust::device_vector<float> &values) {
  cudaEvent_t start = newEvent(), stop = newEvent();
  cudaEventRecord(start);
  cudaEventRecord(stop);
  thrust::host_vector<float> back = values;
  float milliseconds;
  cudaEventElapsedTime(&milliseconds, start, stop);
  return milliseconds;
}
