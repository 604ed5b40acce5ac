// RUN: %check-rule cuda-pool-memory-out-of-order %s
#include "../Inputs/Host.h"

static float *fromPool(cudaStream_t s) {
  float *d;
  CHECK(cudaMallocAsync(&d, 256, s)); // note
  return d;
}

void usedBeforeItExists() {
  cudaStream_t a = newStream(), b = newStream();
  float *d = fromPool(a);
  produce<<<1, 64, 0, b>>>(d, 64); // finds
  // says: 'd' is used on stream 'b', which does not wait for its allocation
  // remedy: queue this on stream 's' too, or record an event there and make stream 'b' wait for it with cudaStreamWaitEvent
}

void freedWhileInUse() {
  cudaStream_t a = newStream(), b = newStream();
  float *d = fromPool(a);
  produce<<<1, 64, 0, a>>>(d, 64);
  cudaFreeAsync(d, b); // finds
  // says: 'd' is freed on stream 'b', which does not wait for its last use
  // remedy: queue this on stream 'a' too, or record an event there and make stream 'b' wait for it with cudaStreamWaitEvent
}

struct Scratch {
  cudaStream_t home;
  float *data;
  explicit Scratch(cudaStream_t s) : home(s), data(fromPool(s)) {}
  ~Scratch() { cudaFreeAsync(data, home); } // finds
};
void ownerFreesOnItsOwnStream() {
  cudaStream_t a = newStream(), b = newStream();
  Scratch scratch(a);
  cudaStreamSynchronize(a);
  produce<<<1, 64, 0, b>>>(scratch.data, 64);
}

// cudaFree does not wait for the users of pool memory.
void plainFreeWhileInUse() {
  cudaStream_t s = newStream(cudaStreamNonBlocking);
  float *d = fromPool(s);
  produce<<<1, 64, 0, s>>>(d, 64);
  cudaFree(d); // finds
  // says: cudaFree does not wait for kernel 'produce', which uses 'd', as that is stream-ordered memory
  // remedy: free it with cudaFreeAsync on stream 's', or wait for that stream first
}

// Correct.

void oneStream(cudaStream_t s) {
  Scratch scratch(s);
  produce<<<1, 64, 0, s>>>(scratch.data, 64);
}

static void order(cudaStream_t first, cudaStream_t then) {
  cudaEvent_t e = newEvent();
  cudaEventRecord(e, first);
  cudaStreamWaitEvent(then, e, 0);
}
void joinedBothWays() {
  cudaStream_t a = newStream(), b = newStream();
  float *d = fromPool(a);
  order(a, b);
  produce<<<1, 64, 0, b>>>(d, 64);
  order(b, a);
  cudaFreeAsync(d, a);
}

void legacyStreamOrdersBlockingOnes() {
  cudaStream_t s = newStream();
  float *d = fromPool(nullptr);
  produce<<<1, 64, 0, s>>>(d, 64);
  cudaFreeAsync(d, nullptr);
}
