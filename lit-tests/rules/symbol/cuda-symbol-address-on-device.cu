// RUN: %check-rule cuda-symbol-address-on-device %s
#include "../Inputs/Host.h"
#include "../Inputs/Blas.h"

__device__ float scratch[256];
__constant__ float taps[256];
__device__ float total;
__managed__ float both[256];

void direct(float *out) {
  produce<<<1, 256>>>(scratch, 256);     // finds
  // says: the address of the device variable 'scratch' is taken in host code, so the device cannot use it
  // remedy: get the address of 'scratch' with cudaGetSymbolAddress, or name it in the kernel
  consume<<<1, 256>>>(taps, out, 256);   // finds
  produce<<<1, 1>>>(&total, 1);          // finds
  produce<<<1, 128>>>(scratch + 128, 128); // finds
}

template <class T> void launch(T *data, int n) {
  produce<<<1, 256>>>(data, n); // finds
}
void throughTemplate() { launch(scratch, 256); }

struct Arguments { float *out; };
__global__ void takesStruct(Arguments a) { a.out[threadIdx.x] = 0; }
void insideStruct() {
  Arguments a;
  a.out = scratch;
  takesStruct<<<1, 256>>>(a); // finds
}

void toLibrary(float *y) {
  float one = 1;
  cublasSaxpy(newBlas(), 256, &one, scratch, 1, y, 1); // finds
}

// Correct.

void resolved() {
  float *address;
  CHECK(cudaGetSymbolAddress((void **)&address, scratch));
  produce<<<1, 256>>>(address, 256);
}

void managed() { produce<<<1, 256>>>(both, 256); }

void onlyItsSize(float *out) { produce<<<1, 256>>>(out, sizeof scratch / sizeof scratch[0]); }

__device__ void clear(float *p) { p[threadIdx.x] = 0; }
__global__ void takenOnDevice() { clear(scratch); }
