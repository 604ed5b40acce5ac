// RUN: %check-rule cuda-pointer-escapes-frame %s
#include "../Inputs/Host.h"

__device__ float *returnsArray() {
  float values[4] = {};
  return values; // finds
  // says: a pointer to the local variable 'values' outlives its function
  // remedy: let the caller provide the storage for 'values', or allocate it with malloc or new
}

__device__ int *throughPointer(int i) {
  int digits[10] = {};
  int *cursor = digits + i;
  return cursor; // finds
}

struct View { float *data; };
__device__ View insideStruct() {
  float row[8] = {};
  View view{row};
  return view; // finds
}

template <class T> __device__ const T &larger(T a, T b) {
  T result = a > b ? a : b;
  return result; // finds
}

__device__ float *addressOfParameter(float x) {
  return &x; // finds
}

__global__ void callers(float *out) {
  out[0] = *returnsArray() + *throughPointer(1) + *insideStruct().data;
  out[1] = larger(1, 2) + *addressOfParameter(1);
}

// Correct. Shared memory lasts as long as the block.

template <class T> struct SharedMemory {
  __device__ operator T *() {
    extern __shared__ int raw[];
    return (T *)raw;
  }
};

__device__ float *blockScratch() {
  __shared__ float scratch[32];
  return scratch;
}

__device__ float *staticTable() {
  static float table[4];
  return table;
}

__device__ float *middle(float *values) { return values + 2; }
__device__ float *fromHeap() { return new float[4]; }

struct Vector {
  float v[4];
  __device__ float *begin() { return v; }
};

__global__ void correctCallers(float *out) {
  float local[4] = {};
  Vector vector{};
  float *dynamic = SharedMemory<float>();
  out[0] = *dynamic + *blockScratch() + *staticTable();
  out[1] = *middle(local) + *fromHeap() + *vector.begin();
}
