#include <ATen/ATen.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

template <typename Index> __global__ void second(const Index *In, float *Out) {
  *Out = In[1];
}

at::Tensor run(const at::Tensor &In) {
  const c10::OptionalDeviceGuard device_guard(at::device_of(In));
  TORCH_CHECK(In.is_contiguous() && In.scalar_type() == at::kLong);
  at::Tensor Out = at::empty({1}, In.options().dtype(at::kFloat));
  second<<<1, 1, 0, c10::cuda::getCurrentCUDAStream()>>>(
      In.data_ptr<int64_t>(), Out.data_ptr<float>());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return Out;
}

TORCH_LIBRARY(proof, Library) { Library.def("run", &run); }
