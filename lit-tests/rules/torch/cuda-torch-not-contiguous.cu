// RUN: %check-rule cuda-torch-not-contiguous %s %torch
// REQUIRES: torch
#include "Inputs/extension.h"

#define CHECK_DENSE(x) TORCH_CHECK((x).is_contiguous())
__global__ void strided(float *data, int64_t stride) { data[threadIdx.x * stride] = 0; }
__global__ void first(float *data) { *data = 0; }

void both(Tensor in, Tensor out) { // finds
// says: 'in' is indexed as a flat array, but nothing makes it contiguous or checks that it is
// remedy: a slice or a transposed tensor has other strides: check in.is_contiguous(), or use in.contiguous()
  TWICE(getCurrentCUDAStream(), in, out); // note: the same holds for 'out'
}
void forgotten(Tensor in, Tensor out) { // finds
// says: 'out' is indexed as a flat array, but nothing makes it contiguous or checks that it is
// remedy: a slice or a transposed tensor has other strides: check out.is_contiguous(), or use out.contiguous()
  CHECK_DENSE(in);
  TWICE(getCurrentCUDAStream(), in, out);
}
void discarded(Tensor x) { // finds
// says: 'x' is indexed as a flat array, but nothing makes it contiguous or checks that it is
// remedy: a slice or a transposed tensor has other strides: check x.is_contiguous(), or use x.contiguous()
  x.contiguous();
  TWICE(getCurrentCUDAStream(), x, x);
}
void maybe(std::optional<Tensor> x) { // finds
  if (x.has_value())
    TWICE(getCurrentCUDAStream(), *x, x.value());
}

void checked(Tensor x) {
  CHECK_DENSE(x);
  TWICE(getCurrentCUDAStream(), x, x);
}
void made(Tensor x) {
  if (!x.is_contiguous())
    x = x.contiguous();
  TWICE(getCurrentCUDAStream(), x, x);
}
void byStride(Tensor x) { strided<<<1, 32>>>(x.data_ptr<float>(), x.stride(0)); }
void scalar(Tensor x) { first<<<1, 1>>>(x.data_ptr<float>()); }
void delegated(Tensor x) {
  unseen(x);
  TWICE(getCurrentCUDAStream(), x, x);
}
void notBound(Tensor x) { TWICE(getCurrentCUDAStream(), x, x); }

TORCH_LIBRARY(tests, library) {
  BIND(both);
  BIND(forgotten);
  BIND(discarded);
  BIND(maybe);
  BIND(checked);
  BIND(made);
  BIND(byStride);
  BIND(scalar);
  BIND(delegated);
}
