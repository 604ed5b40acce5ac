#include <ATen/ATen.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

__global__ void twice(const float *In, float *Out, int64_t Count) {
  for (int64_t I = threadIdx.x; I < Count; I += blockDim.x)
    Out[I] = 2 * In[I];
}

void run(const at::Tensor &In) {
  const c10::OptionalDeviceGuard device_guard(at::device_of(In));
  const at::Tensor Dense = In.contiguous();
  twice<<<1, 32, 0, c10::cuda::getCurrentCUDAStream()>>>(
      Dense.data_ptr<float>(), Dense.data_ptr<float>(), Dense.numel());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  In.copy_(Dense);
}

TORCH_LIBRARY(proof, Library) { Library.def("run", &run); }
