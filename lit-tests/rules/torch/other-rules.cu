// The rules that know nothing of PyTorch see through tensors.
// RUN: %exits 1 %cuda-lint -q %torch %s | FileCheck %s --implicit-check-not=warning:
// RUN: %exits 1 %unsanitized -q --no-shortcuts %torch %s | FileCheck %s --implicit-check-not=warning:
// REQUIRES: torch
#include "Inputs/extension.h"
#include <ATen/TensorOperators.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>

__global__ void count(float *total) { atomicAdd(total, 1); }
__global__ void fill(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}x.numel() = {{.*}}[cuda-index-past-buffer]
__global__ void corner(at::PackedTensorAccessor32<float, 2> grid) { grid[grid.size(0)][0] = 1; }
// CHECK-DAG: :[[@LINE-1]]:{{.*}} warning: {{.*}}grid[12]{{.*}}[cuda-index-past-buffer]

Tensor accumulated(const Tensor &x, bool clears) {
  Tensor total = at::empty({1}, x.options()), cleared = at::empty({1}, x.options());
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-uninitialised-accumulator]
  count<<<1, 32, 0, getCurrentCUDAStream()>>>(total.data_ptr<float>());
  count<<<1, 32, 0, getCurrentCUDAStream()>>>(cleared.zero_().data_ptr<float>());
  return total + cleared;
}

void onCpu(const Tensor &x) {
  Tensor host = at::zeros({32}), device = at::zeros({32}, at::device(at::kCUDA).dtype(at::kFloat));
  Tensor pinned = at::zeros({32}, at::TensorOptions().pinned_memory(true));
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-host-memory-in-kernel]
  count<<<1, 32, 0, getCurrentCUDAStream()>>>(host.data_ptr<float>());
  count<<<1, 32, 0, getCurrentCUDAStream()>>>(device.data_ptr<float>());
  count<<<1, 32, 0, getCurrentCUDAStream()>>>(pinned.data_ptr<float>());
}

float onHost(const Tensor &x, const Tensor &y) {
  TORCH_CHECK(x.is_cuda());
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-device-memory-on-host]
  const float first = x.data_ptr<float>()[0];
  const Tensor copy = x.cpu();
  TWICE(getCurrentCUDAStream(), x, x);
  return first + copy.data_ptr<float>()[0] + y.data_ptr<float>()[0];
}

Tensor unguarded(const Tensor &x) {
  const c10::cuda::CUDAGuard guard(x.device());
  Tensor out = at::empty_like(x);
  fill<<<(x.numel() + 255) / 256, 256, 0, getCurrentCUDAStream()>>>(out.data_ptr<float>());
  return out;
}

Tensor pastLastRow(const Tensor &x) {
  Tensor grid = at::zeros({3, 4}, x.options());
  corner<<<1, 1, 0, getCurrentCUDAStream()>>>(grid.packed_accessor32<float, 2>());
  return grid;
}

torch::stable::Tensor stable(const torch::stable::Tensor &x, cudaStream_t stream) {
  torch::stable::Tensor total = torch::stable::new_empty(x, {1});
  // CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-uninitialised-accumulator]
  count<<<1, 32, 0, stream>>>(static_cast<float *>(total.data_ptr()));
  return total;
}

__global__ void rows(float *out, int64_t stride, int64_t width) {
  for (int64_t i = threadIdx.x; i < width; i += blockDim.x)
    out[blockIdx.x * stride + i] = blockIdx.x;
}

Tensor sameSizes(const Tensor &x, const Tensor &y, const Tensor &given) {
  const c10::cuda::CUDAGuard guard(x.device());
  TORCH_CHECK(x.dim() == 2 && y.sizes() == at::IntArrayRef({x.size(0), 64}));
  TORCH_CHECK(given.dim() == 2 && given.is_contiguous());
  Tensor out = at::empty({y.size(0), y.size(1)}, x.options());
  rows<<<x.size(0), 32, 0, getCurrentCUDAStream()>>>(out.data_ptr<float>(), out.stride(0), 64);
  rows<<<x.size(0), 32, 0, getCurrentCUDAStream()>>>(given.data_ptr<float>(), given.stride(0), 64);
  return out;
}

TORCH_LIBRARY(tests, library) {
  BIND(unguarded);
  BIND(sameSizes);
}
