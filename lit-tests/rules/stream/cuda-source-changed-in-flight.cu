// RUN: %check-rule cuda-source-changed-in-flight %s
#include "../Inputs/Host.h"

void rewritten(float *d, cudaStream_t s) {
  float *h = pinnedArray<float>(64);
  cudaMemcpyAsync(d, h, 256, cudaMemcpyHostToDevice, s); // note
  h[0] = 1;                                              // finds
  // says: 'h[0]' is rewritten while cudaMemcpyAsync may still have to read it
  // remedy: wait for stream 's' first, with cudaStreamSynchronize, or write to another buffer
}

void stagingReusedInLoop(char *d, const char *input, int chunks, cudaStream_t s) {
  char *staging = pinnedArray<char>(256);
  for (int i = 0; i < chunks; ++i) {
    memcpy(staging, input + i * 256, 256); // finds
    CHECK(cudaMemcpyAsync(d + i * 256, staging, 256, cudaMemcpyHostToDevice, s));
  }
}

template <class T> struct Uploader {
  T *slot = pinnedArray<T>(1);
  cudaStream_t stream = newStream();
  void send(T *to, T value) {
    *slot = value; // finds
    cudaMemcpyAsync(to, slot, sizeof(T), cudaMemcpyHostToDevice, stream);
  }
};
void calledTwice(int *d) {
  Uploader<int> u;
  u.send(d, 1);
  u.send(d + 1, 2);
}

void registeredAndFreed(float *d, cudaStream_t s) {
  void *h = malloc(4096);
  cudaHostRegister(h, 4096, 0);
  cudaMemcpyAsync(d, h, 4096, cudaMemcpyHostToDevice, s);
  free(h); // finds
  // says: 'h' is released while cudaMemcpyAsync may still have to read it
  // remedy: wait for stream 's' first, with cudaStreamSynchronize
}

// Correct.

void pageableIsStaged(float *d, cudaStream_t s) {
  float h[64] = {};
  cudaMemcpyAsync(d, h, 256, cudaMemcpyHostToDevice, s);
  h[0] = 1;
}

float readingIsFine(float *d, cudaStream_t s) {
  float *h = pinnedArray<float>(64);
  cudaMemcpyAsync(d, h, 256, cudaMemcpyHostToDevice, s);
  return h[0];
}

void eachChunkHasItsPlace(float *d, int chunks, cudaStream_t s) {
  float *h = pinnedArray<float>(chunks);
  for (int i = 0; i < chunks; ++i) {
    h[i] = i;
    cudaMemcpyAsync(d + i, h + i, 4, cudaMemcpyHostToDevice, s);
  }
}

void doubleBuffered(float *d, int chunks, cudaStream_t s) {
  float *h[2] = {pinnedArray<float>(1), pinnedArray<float>(1)};
  cudaEvent_t sent[2] = {newEvent(), newEvent()};
  for (int i = 0; i < chunks; ++i) {
    cudaEventSynchronize(sent[i % 2]);
    *h[i % 2] = i;
    cudaMemcpyAsync(d + i, h[i % 2], 4, cudaMemcpyHostToDevice, s);
    cudaEventRecord(sent[i % 2], s);
  }
}

void blockingCopy(float *d) {
  float *h = pinnedArray<float>(64);
  cudaMemcpy(d, h, 256, cudaMemcpyHostToDevice);
  h[0] = 1;
}
