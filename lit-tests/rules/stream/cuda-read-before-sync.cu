// RUN: %check-rule cuda-read-before-sync %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"

float pinnedDestination(const float *d, cudaStream_t s) {
  float *h = pinnedArray<float>(64);
  cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s); // note
  return h[0];                                           // finds
}

void managedAfterKernel() {
  float *m = managedArray<float>(64);
  produce<<<1, 64>>>(m, 64);
  CHECK(cudaGetLastError());
  printf("%f\n", m[0]); // finds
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
