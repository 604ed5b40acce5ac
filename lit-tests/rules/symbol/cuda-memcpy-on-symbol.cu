// RUN: %check-rule cuda-memcpy-on-symbol %s
#include "../Inputs/Host.h"

__constant__ float weights[16];
__device__ int counter;
__device__ float *cursor;
__device__ float image[8][8];
__managed__ int visible;
struct Settings { int steps; float rate; };
namespace config { __constant__ Settings current; }

void upload(const float *w) {
  cudaMemcpy(weights, w, 64, cudaMemcpyHostToDevice); // finds // fixed: cudaMemcpyToSymbol(weights, w, 64)
  // says: 'weights' is a device variable, so host code cannot give its address to cudaMemcpy
  // remedy: use cudaMemcpyToSymbol instead
}

void download(int *n) {
  cudaMemcpy(n, &counter, 4, cudaMemcpyDeviceToHost); // finds // fixed: cudaMemcpyFromSymbol(n, counter, 4)
}

void defaultDirection(Settings s) {
  CHECK(cudaMemcpy(&config::current, &s, sizeof s, cudaMemcpyDefault)); // finds
}

void otherForms(const float *h, float *d, cudaStream_t s) {
  cudaMemset(&counter, 0, sizeof counter);                     // finds
  // says: 'counter' is a device variable, so host code cannot give its address to cudaMemset
  // remedy: get its address with cudaGetSymbolAddress
  cudaMemsetAsync(weights, 0, sizeof weights, s);              // finds
  cudaMemcpyAsync(weights, h, 64, cudaMemcpyHostToDevice, s);  // finds
  cudaMemcpy2D(image, 32, h, 32, 32, 8, cudaMemcpyHostToDevice); // finds
  cudaMemcpyPeer(d, 1, weights, 0, 64);                        // finds
}

void throughLocalAndOffset(const float *h) {
  float *tail = weights + 8;
  cudaMemcpy(tail, h, 32, cudaMemcpyHostToDevice); // finds
}

template <class T> void put(T *to, const T &value) {
  CHECK(cudaMemcpy(to, &value, sizeof(T), cudaMemcpyHostToDevice)); // finds
}
void throughTemplate() {
  put(&counter, 1); // note
}

struct Target { void *where; size_t bytes; };
void throughMemberAndLambda() {
  Target t{weights, sizeof weights};
  auto clear = [&] { cudaMemset(t.where, 0, t.bytes); }; // finds
  clear();
}

// Correct.

void symbolForms(float *h) {
  cudaMemcpyToSymbol(weights, h, sizeof weights);
  cudaMemcpyFromSymbol(h, weights, sizeof weights);
}

void resolvedAddress(const float *h) {
  void *address;
  cudaGetSymbolAddress(&address, weights);
  cudaMemcpy(address, h, sizeof weights, cudaMemcpyHostToDevice);
  cudaMemset(address, 0, sizeof weights);
}

void managedVariable(int n) {
  cudaMemcpy(&visible, &n, sizeof n, cudaMemcpyHostToDevice);
}

void pointerReadBack(const float *h) {
  float *d;
  cudaMemcpyFromSymbol(&d, cursor, sizeof d);
  cudaMemcpy(d, h, 64, cudaMemcpyHostToDevice);
}

void shadowed(const float *h) {
  float *weights = deviceArray<float>(16);
  cudaMemcpy(weights, h, sizeof(::weights), cudaMemcpyHostToDevice);
}
