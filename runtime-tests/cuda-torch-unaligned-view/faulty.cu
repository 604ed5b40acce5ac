#include <ATen/ATen.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

__global__ void sumFour(const float *In, float *Out) {
  const float4 Four = *reinterpret_cast<const float4 *>(In);
  *Out = Four.x + Four.y + Four.z + Four.w;
}

at::Tensor run(at::Tensor In) {
  const c10::OptionalDeviceGuard device_guard(at::device_of(In));
  TORCH_CHECK(In.is_cuda() && In.is_contiguous() && In.numel() == 4);
  at::Tensor Out = at::empty({1}, In.options());
  sumFour<<<1, 1, 0, c10::cuda::getCurrentCUDAStream()>>>(
      In.data_ptr<float>(), Out.data_ptr<float>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return Out;
}

TORCH_LIBRARY(proof, Library) { Library.def("run", &run); }
