// REQUIRES: torch
// RUN: %check-rule cuda-index-past-array %s %torch

#include <ATen/ATen.h>
#include <ATen/cuda/CUDAContext.h>
#include <THC/THCAtomics.cuh>

#ifndef __CUDA_NO_HALF_OPERATORS__
#error torch.utils.cpp_extension defines this
#endif

template <typename scalar_t>
__global__ void stage(const scalar_t *in) {
  __shared__ float tile[32];
  tile[threadIdx.x] = __ldg(in); // finds
}

void forward(const at::Tensor &in) {
  const cudaStream_t stream = at::cuda::getCurrentCUDAStream();
  AT_DISPATCH_FLOATING_TYPES_AND_HALF(in.type(), "stage", [&] {
    stage<<<1, 64, 0, stream>>>(in.data_ptr<scalar_t>());
  });
  stage<<<1, 64, 0, stream>>>(in.data_ptr<at::Half>());
}
