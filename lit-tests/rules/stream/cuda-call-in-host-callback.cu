// RUN: %check-rule cuda-call-in-host-callback %s
#include "../Inputs/Host.h"

static void CUDART_CB release(void *memory) {
  cudaFreeHost(memory); // finds
  // says: cudaFreeHost is not allowed inside a host callback
  // remedy: queue it on the stream after the callback, or hand it to another thread
}
void hostFunction(void *memory, cudaStream_t s) {
  cudaLaunchHostFunc(s, release, memory); // note
}

struct Job {
  float *data;
  void next() { produce<<<1, 64>>>(data, 64); } // finds
  // says: the launch of kernel 'produce' is not allowed inside a host callback
  // remedy: queue it on the stream after the callback, or hand it to another thread
  static void CUDART_CB done(cudaStream_t, cudaError_t, void *self) { static_cast<Job *>(self)->next(); }
  void submit(cudaStream_t s) { CHECK(cudaStreamAddCallback(s, &Job::done, this, 0)); }
};

void lambda(cudaEvent_t e, cudaStream_t s) {
  cudaLaunchHostFunc(s, [](void *event) {
    CHECK(cudaEventRecord((cudaEvent_t)event)); // finds
  }, e);
}

struct Staging {
  float *host;
  ~Staging() { cudaFreeHost(host); } // finds
};
void throughDestructor(Staging *staging, cudaStream_t s) {
  cudaLaunchHostFunc(s, [](void *p) { delete static_cast<Staging *>(p); }, staging);
}

// Correct.

static void CUDART_CB report(cudaStream_t, cudaError_t status, void *text) {
  printf("%s: %s\n", (char *)text, cudaGetErrorString(status));
  free(text);
}
void hostWorkOnly(char *text, cudaStream_t s) { cudaStreamAddCallback(s, report, text, 0); }

static void sameSignature(void *memory) { cudaFree(memory); }
void calledDirectly(void *memory) { sameSignature(memory); }

static void CUDART_CB onlyLooks(cudaStream_t, cudaError_t status, void *) { CHECK(status); }
void checksItsStatus(cudaStream_t s) { cudaStreamAddCallback(s, onlyLooks, nullptr, 0); }
