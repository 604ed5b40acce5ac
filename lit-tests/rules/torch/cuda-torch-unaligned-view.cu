// RUN: %check-rule cuda-torch-unaligned-view %s %torch --edge-inputs
// REQUIRES: torch
#include "Inputs/extension.h"

template <class Vector> __global__ void clear(Vector *data) { data[threadIdx.x] = Vector(); } // note: the kernel writes here
struct Pair { float a, b; };
#define CLEAR(Vector, x) clear<<<1, 32>>>(reinterpret_cast<Vector *>((x).data_ptr<float>()))

void given(Tensor x) { CLEAR(float4, x); } // finds
// says: 'x' is accessed in vectors that must be aligned to 16 bytes, but a view may start at any element
// remedy: contiguous() keeps a view's offset: test the address, and use x.clone() or single elements
void dense(Tensor x) {
  Tensor same = x.contiguous();
  CLEAR(float2, same); // finds: 8 bytes
}

void loose(Tensor x) { CLEAR(Pair, x); }
void cloned(Tensor x) {
  Tensor own = x.clone();
  CLEAR(float4, own);
}
void tested(Tensor x) {
  TORCH_CHECK((reinterpret_cast<uintptr_t>(x.data_ptr()) & 15) == 0);
  CLEAR(float4, x);
}
void atStart(Tensor x) {
  TORCH_CHECK(x.storage_offset() == 0);
  CLEAR(float4, x);
}

TORCH_LIBRARY(tests, library) {
  BIND(given);
  BIND(dense);
  BIND(loose);
  BIND(cloned);
  BIND(tested);
  BIND(atStart);
}
