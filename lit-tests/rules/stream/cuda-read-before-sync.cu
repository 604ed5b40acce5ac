// RUN: %check-rule cuda-read-before-sync %s
#include "../Inputs/Host.h"
#include <cub/device/device_reduce.cuh>
#include <nvToolsExt.h>
#include <sched.h>
#include "../Inputs/Blas.h"

float pinnedDestination(const float *d, cudaStream_t s) {
  float *h = pinnedArray<float>(64);
  cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s); // note
  return h[0];                                           // finds
  // says: 'h[0]' is read while cudaMemcpyAsync may not have written it yet
  // remedy: wait for stream 's' first, with cudaStreamSynchronize
}

void managedAfterKernel() {
  float *m = managedArray<float>(64);
  produce<<<1, 64>>>(m, 64);
  CHECK(cudaGetLastError());
  printf("%f\n", m[0]); // finds
  // says: 'm[0]' is read while kernel 'produce' may not have written it yet
  // remedy: wait for the default stream first, with cudaDeviceSynchronize
}

__managed__ int total;
__global__ void count() { atomicAdd(&total, 1); }
int managedVariable() {
  count<<<1, 64>>>();
  return total; // finds
}

float waitsForTheWrongStream(const float *d) {
  cudaStream_t copies = newStream(), compute = newStream();
  float *h = pinnedArray<float>(64);
  cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, copies);
  cudaStreamSynchronize(compute);
  return *h; // finds
}

void eventRecordedTooEarly(const float *d, float *out, cudaStream_t s) {
  float *h = pinnedArray<float>(64);
  cudaEvent_t done = newEvent();
  cudaEventRecord(done, s);
  cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s);
  cudaEventSynchronize(done);
  memcpy(out, h, 256); // finds
}

struct Mirror {
  float *device = deviceArray<float>(64), *host = pinnedArray<float>(64);
  cudaStream_t stream = newStream();
  void fetch() { cudaMemcpyAsync(host, device, 256, cudaMemcpyDeviceToHost, stream); }
  float at(int i) const { return host[i]; } // finds
};
float acrossMethods() {
  Mirror m;
  m.fetch();
  return m.at(3);
}

float libraryWritesManaged(float alpha) {
  float *m = managedArray<float>(64);
  cublasSscal(newBlas(), 64, &alpha, m, 1);
  return m[0]; // finds
  // says: 'm[0]' is read while cublasSscal may not have written it yet
  // remedy: wait for the default stream first, with cudaDeviceSynchronize
}

// Correct.

float pageableCopyIsDoneOnReturn(const float *d, cudaStream_t s) {
  float h[64];
  cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s);
  return h[0];
}

float eachWayOfWaiting(const float *d, cudaStream_t s) {
  float *h = pinnedArray<float>(64), sum = 0;
  auto fetch = [&] { cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s); };
  fetch();
  checkElsewhere(cudaStreamSynchronize(s));
  sum += *h;
  fetch();
  cudaEvent_t done = newEvent();
  cudaEventRecord(done, s);
  cudaEventSynchronize(done);
  sum += *h;
  fetch();
  while (cudaStreamQuery(s) == cudaErrorNotReady) {
  }
  sum += *h;
  fetch();
  runElsewhere();
  return sum + *h;
}

float blockingCopyWaits(float *h, const float *d) {
  float *m = managedArray<float>(64);
  produce<<<1, 64>>>(m, 64);
  cudaMemcpy(h, d, 256, cudaMemcpyDeviceToHost);
  return m[0];
}

float hostResultWaits(float alpha) {
  cublasHandle_t h = newBlas();
  float *m = managedArray<float>(64), norm;
  cublasSscal(h, 64, &alpha, m, 1);
  cublasSnrm2(h, 64, m, 1, &norm);
  return m[0] / norm;
}

float kernelOnlyReadsIt(float *out) {
  float *h = pinnedArray<float>(64);
  consume<<<1, 64>>>(h, out, 64);
  return h[0];
}

float otherHalf(const float *d, cudaStream_t s) {
  float *h = pinnedArray<float>(128);
  cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s);
  return h[64];
}

void spinsOnAFlag() {
  float *flag = pinnedArray<float>(2);
  produce<<<1, 2>>>(flag, 2);
  while (((volatile float *)flag)[1] == 0) {
  }
}

// The documented order of work.
float callsThatDoNotWait(float *a, cudaHostFn_t unknown) {
  float *m = managedArray<float>(64), *b = deviceArray<float>(64), *c = deviceArray<float>(64), *pooled;
  cudaMallocAsync(&pooled, 256, 0);
  produce<<<1, 64>>>(m, 64);
  cudaMemcpyPeer(b, 0, c, 1, 256);
  cudaMemsetAsync(managedArray<float>(64), 0, 256);
  cudaFree(pooled);
  cudaStreamQuery(0);
  cudaLaunchHostFunc(0, unknown, nullptr);
  nvtxRangePop();
  sched_yield();
  return m[0]; // finds
}

float pollsUntilDone() {
  float *m = managedArray<float>(64);
  produce<<<1, 64>>>(m, 64);
  while (cudaStreamQuery(0) == cudaErrorNotReady) {
  }
  return m[0];
}

float waitsForAnotherDevice() {
  cudaSetDevice(0);
  float *m = managedArray<float>(64);
  produce<<<1, 64>>>(m, 64);
  cudaSetDevice(1);
  cudaDeviceSynchronize();
  float early = m[0]; // finds
  cudaSetDevice(0);
  cudaDeviceSynchronize();
  return early + m[0];
}

float graphOnlyQueues() {
  float *m = managedArray<float>(64);
  cudaStream_t s = newStream();
  cudaGraph_t graph;
  cudaGraphExec_t step;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  produce<<<1, 64, 0, s>>>(m, 64);
  float before = m[0];
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&step, graph, 0);
  before += m[0];
  cudaGraphLaunch(step, s);
  float early = m[0]; // finds
  // says: 'm[0]' is read while kernel 'produce' may not have written it yet
  // remedy: wait for stream 's' first, with cudaStreamSynchronize
  cudaStreamSynchronize(s);
  return before + early + m[0];
}

float batchOfCopies(const float *d, cudaMemcpyAttributes *how, size_t *first) {
  float *h = pinnedArray<float>(64);
  void *to[] = {h};
  const void *from[] = {deviceArray<float>(64)};
  size_t sizes[] = {256};
  cudaMemcpyBatchAsync(to, from, sizes, 1, how, first, 1, newStream());
  return h[0]; // finds
}

float cubOnlyQueues(const float *in, size_t bytes) {
  float *m = managedArray<float>(1);
  cub::DeviceReduce::Sum(deviceArray<char>(bytes), bytes, in, m, 64);
  return *m; // finds
  // says: '*m' is read while earlier work may not have written it yet
  // remedy: wait for the default stream first, with cudaDeviceSynchronize
}
