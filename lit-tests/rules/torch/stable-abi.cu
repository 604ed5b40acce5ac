// An operator of the stable ABI is bound through a class that names it.
// REQUIRES: torch
// RUN: %exits 1 %cuda-lint -q %torch %s -- -DUSE_CUDA -DCUDA_LINT_NO_PYTHON_WRAPPERS | FileCheck %s --implicit-check-not=warning:
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>

using torch::stable::Tensor;

__global__ void clear(float *data) { data[threadIdx.x] = 0; }

// CHECK-DAG: :[[@LINE+3]]:{{.*}} warning: {{.*}}[cuda-torch-default-stream]
// CHECK-DAG: :[[@LINE+2]]:{{.*}} warning: {{.*}}[cuda-torch-missing-guard]
// CHECK-DAG: :[[@LINE+1]]:{{.*}} warning: {{.*}}[cuda-torch-not-contiguous]
void careless(Tensor x) { clear<<<1, 32>>>(static_cast<float *>(x.data_ptr())); }

void careful(Tensor x) {
  STD_TORCH_CHECK(x.is_contiguous(), "x must be contiguous");
  const torch::stable::accelerator::DeviceGuard guard(x.get_device_index());
  void *stream = nullptr;
  TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(x.get_device_index(), &stream));
  clear<<<1, 32, 0, static_cast<cudaStream_t>(stream)>>>(static_cast<float *>(x.data_ptr()));
}

STABLE_TORCH_LIBRARY_IMPL(tests, CUDA, library) {
  library.impl("careless", TORCH_BOX(&careless));
  library.impl("careful", TORCH_BOX(&careful));
}
