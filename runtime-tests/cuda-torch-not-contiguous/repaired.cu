#include <ATen/ATen.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

__global__ void twice(const float *In, float *Out, int64_t Count) {
  for (int64_t I = threadIdx.x; I < Count; I += blockDim.x)
    Out[I] = 2 * In[I];
}

at::Tensor run(at::Tensor In) {
  In = In.contiguous();
  const c10::OptionalDeviceGuard device_guard(at::device_of(In));
  at::Tensor Out = at::empty_like(In);
  twice<<<1, 32, 0, c10::cuda::getCurrentCUDAStream()>>>(
      In.data_ptr<float>(), Out.data_ptr<float>(), In.numel());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return Out;
}

TORCH_LIBRARY(proof, Library) { Library.def("run", &run); }
