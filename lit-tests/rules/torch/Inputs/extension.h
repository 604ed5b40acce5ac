#pragma once
#include <ATen/DeviceGuard.h>
#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <ATen/cuda/CUDAEvent.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/library.h>

using at::Tensor;
using c10::cuda::getCurrentCUDAStream;

template <class T> __global__ void twice(const T *in, T *out, int64_t count) {
  for (int64_t i = threadIdx.x; i < count; i += blockDim.x)
    out[i] = 2 * in[i];
}

#define TWICE(stream, in, out) twice<<<1, 32, 0, stream>>>((in).data_ptr<float>(), (out).data_ptr<float>(), (in).numel())
#define BIND(name) library.def(#name, &name)

void unseen(const Tensor &);
