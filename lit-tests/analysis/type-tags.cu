// RUN: %check-rule cuda-index-past-buffer %s
#include "../rules/Inputs/Host.h"

int tagElsewhere();
template <class T> __global__ void clear(T *data) { data[threadIdx.x] = 0; }
__global__ void clearWide(double *data) {
  data[threadIdx.x] = 0; // finds
}

// The tag is not known, so neither is the branch that is taken.
void byTag() {
  void *data = deviceArray<float>(64);
  switch (tagElsewhere()) {
  case 0:
    clear<<<1, 64>>>(static_cast<float *>(data));
    break;
  case 1:
    clear<<<1, 64>>>(static_cast<double *>(data));
  }
  cudaFree(data);
}

void withNoTag() {
  void *data = deviceArray<float>(64);
  clearWide<<<1, 64>>>(static_cast<double *>(data));
  cudaFree(data);
}
