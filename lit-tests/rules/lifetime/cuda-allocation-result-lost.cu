// RUN: %check-rule cuda-allocation-result-lost %s
#include "../Inputs/Host.h"

void ampersandForgotten() {
  float *d;
  cudaMalloc((void **)d, 256); // finds
  // says: cudaMalloc needs the address of a pointer, but gets the value of 'd'
  // remedy: pass the address of 'd'
}

void nullOutPointer() {
  float *d = nullptr;
  CHECK(cudaMallocManaged((void **)d, 256)); // finds
}

struct Grid {
  float *cells;
  void allocate() {
    cudaMallocHost((void **)cells, 256); // finds
  }
};

template <class T> void allocateInto(T *p, int n) {
  cudaMalloc(&p, n * sizeof(T)); // finds
  // says: the allocation is stored in 'p', a copy that the caller never sees
  // remedy: take 'p' by reference, or return the pointer
}
void pointerByValue() {
  float *d = nullptr;
  allocateInto(d, 64);
  produce<<<1, 64>>>(d, 64);
}

static void setUp(Grid grid, const float *h) {
  cudaMalloc(&grid.cells, 256); // finds
  cudaMemcpy(grid.cells, h, 256, cudaMemcpyHostToDevice);
}
void structByValue(const float *h) {
  Grid grid{};
  setUp(grid, h);
  produce<<<1, 64>>>(grid.cells, 64);
}

// Correct.

void outParameters(float **byPointer, float *&byReference, void *opaque) {
  cudaMalloc((void **)byPointer, 256);
  cudaMalloc(&byReference, 256);
  cudaMalloc((void **)opaque, 256);
}

void tableSlots() {
  float *rows[2];
  cudaMalloc((void **)rows, 256);
  cudaMalloc((void **)(rows + 1), 256);
  cudaFree(rows[0]);
  cudaFree(rows[1]);
}

float *parameterReturned(float *p) {
  if (!p)
    cudaMalloc(&p, 256);
  return p;
}

void parameterAsScratch(float *scratch) {
  cudaMalloc(&scratch, 256);
  produce<<<1, 64>>>(scratch, 64);
  cudaFree(scratch);
}
