#include <ATen/ATen.h>
#include <ATen/cuda/CUDAEvent.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

__global__ void twiceLater(const float *In, float *Out) {
  for (const int64_t Start = clock64(); clock64() - Start < 500000000;) {
  }
  Out[threadIdx.x] = 2 * static_cast<const volatile float *>(In)[threadIdx.x];
}

void run(const at::Tensor &In, const at::Tensor &Out) {
  const c10::OptionalDeviceGuard device_guard(at::device_of(In));
  TORCH_CHECK(In.is_contiguous() && Out.is_contiguous());
  const at::Tensor Copy = In.clone();
  const c10::cuda::CUDAStream Side = c10::cuda::getStreamFromPool();
  at::cuda::CUDAEvent Ready;
  Ready.record();
  Ready.block(Side);
  twiceLater<<<1, 32, 0, Side>>>(Copy.data_ptr<float>(), Out.data_ptr<float>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}

TORCH_LIBRARY(proof, Library) { Library.def("run", &run); }
