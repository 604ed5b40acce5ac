// RUN: %check-rule cuda-resource-leak %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"

void scratchNeverFreed(float *out) {
  float *scratch;
  cudaMalloc(&scratch, 256); // finds
  // says: 'scratch' from cudaMalloc is not released, and each run loses another
  // remedy: release it with cudaFree
  consume<<<1, 64>>>(scratch, out, 64);
}

void namedByItsOwner() {
  float *pinned, *alias;
  cudaHostAlloc(&pinned, 256, cudaHostAllocMapped); // finds: 'pinned'
  cudaHostGetDevicePointer(&alias, pinned, 0);
  produce<<<1, 64>>>(alias, 64);
}

void allocatedEachRound(int steps) {
  float *d = nullptr;
  for (int i = 0; i < steps; ++i) {
    CHECK(cudaMalloc(&d, 256)); // finds
    // says: the resource from cudaMalloc is not released, and each run loses another
    // remedy: release it with cudaFree
    produce<<<1, 64>>>(d, 64);
  }
  cudaFree(d);
}

void timerEvents(float *ms) {
  cudaEvent_t start, stop;
  cudaEventCreate(&start);
  cudaEventCreate(&stop); // finds
  cudaEventRecord(start);
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  cudaEventElapsedTime(ms, start, stop);
  cudaEventDestroy(start);
}

void handlePerCall(float *x, float alpha) {
  cublasHandle_t h;
  cublasCreate(&h); // finds
  cublasSscal(h, 64, &alpha, x, 1);
}

struct Workspace {
  float *a, *b;
  Workspace() {
    cudaMalloc(&a, 256);
    cudaMalloc(&b, 256); // note
  }
  ~Workspace() { cudaFree(a); }
};
void destructorMissesOne() { Workspace w; } // finds

void earlyReturn(int n) {
  float *d;
  cudaMalloc(&d, 256); // finds
  if (n == 0)
    return;
  cudaFree(d);
}

// Correct.

float *kept;
float *handedOn(float **out) {
  float *returned, *given;
  cudaMalloc(&returned, 256);
  cudaMalloc(&given, 256);
  cudaMalloc(out, 256);
  cudaMalloc(&kept, 256);
  touchElsewhere(given);
  return returned;
}

void lazyStatic() {
  static float *cache = nullptr;
  if (!cache)
    cudaMalloc(&cache, 256);
  produce<<<1, 64>>>(cache, 64);
}

__device__ float *onDevice;
void keptByTheDevice(float **table) {
  float *a, *b;
  cudaMalloc(&a, 256);
  cudaMalloc(&b, 256);
  cudaMemcpyToSymbol(onDevice, &a, sizeof a);
  cudaMemcpy(table, &b, sizeof b, cudaMemcpyHostToDevice);
}

void streamKeptByHandle(cublasHandle_t h) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  cublasSetStream(h, s);
}

bool nothingWasAllocated() {
  float *d;
  if (cudaMalloc(&d, 256) != cudaSuccess)
    return false;
  cudaFree(d);
  return true;
}

void resetReleasesAll() {
  float *d;
  cudaMalloc(&d, 256);
  cudaDeviceReset();
}

static void runsOnce() {
  float *d;
  cudaMalloc(&d, 256);
  produce<<<1, 64>>>(d, 64);
}
int main() {
  float *d;
  cudaMalloc(&d, 256);
  runsOnce();
}
