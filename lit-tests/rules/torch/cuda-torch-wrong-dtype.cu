// RUN: %check-rule cuda-torch-wrong-dtype %s %torch
// REQUIRES: torch
#include "Inputs/extension.h"

template <class T> __global__ void take(T *) {}
#define TAKE(T, x) take<<<1, 1>>>(static_cast<T *>((x).data_ptr()))

void made(Tensor x) {
  Tensor index = at::zeros({8}, x.options().dtype(at::kLong)); // note: allocated here
  take<<<1, 1>>>(index.data_ptr<int>()); // finds
  // says: 'index' holds int64 here, so PyTorch refuses a pointer to int32
  // remedy: ask for a pointer to int64, or convert 'index' to int32 first
}
void dispatched(Tensor x) {
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "take", [&] {
    take<<<1, 1>>>(x.data_ptr<float>()); // finds: holds float64
  });
}
void cast(Tensor x) {
  TORCH_CHECK(x.dtype() == at::kBFloat16);
  TAKE(at::Half, x); // finds
  // says: the kernel takes 'static_cast<at::Half *>((x).data_ptr())' for float16, but its tensor holds bfloat16
  // remedy: a cast converts no element: let the kernel take bfloat16, or make the tensor float16
  TAKE(at::BFloat16, x);
  TAKE(float4, x);
  TAKE(uint16_t, x);
}

void matched(Tensor x) {
  Tensor out = at::empty_like(x);
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(x.scalar_type(), "take", [&] {
    take<<<1, 1>>>(out.data_ptr<scalar_t>());
  });
}
void space(Tensor x) {
  Tensor bytes = at::empty({8}, x.options().dtype(at::kDouble));
  TAKE(float, bytes);
}
void unknown(Tensor x) { TAKE(int, x); }

TORCH_LIBRARY(tests, library) {
  BIND(made);
  BIND(dispatched);
  BIND(cast);
  BIND(matched);
  BIND(space);
  BIND(unknown);
}
