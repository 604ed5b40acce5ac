// RUN: %check-rule cuda-torch-default-stream %s %torch
// REQUIRES: torch
#include "Inputs/extension.h"
#include <ATen/cuda/detail/IndexUtils.cuh>

void plain(Tensor x) { // finds
// says: 'plain' queues work on the default stream, which is not ordered with PyTorch's current stream
// remedy: queue that work on c10::cuda::getCurrentCUDAStream()
  float *data = x.data_ptr<float>();
  twice<<<1, 32>>>(data, data, 32); // note: this runs on the default stream // fixed: twice<<<1, 32, 0, c10::cuda::getCurrentCUDAStream()>>>
  twice<<<1, 32, 8>>>(data, data, 32); // note // fixed: twice<<<1, 32, 8, c10::cuda::getCurrentCUDAStream()>>>
  twice<<<1, 32, 8, 0>>>(data, data, 32); // note // fixed: twice<<<1, 32, 8, c10::cuda::getCurrentCUDAStream()>>>
}

void dispatched(Tensor x) { // finds
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "twice", [&] {
    twice<scalar_t><<<1, 32>>>(x.data_ptr<scalar_t>(), x.data_ptr<scalar_t>(), 32); // fixed: <<<1, 32, 0, c10::cuda::getCurrentCUDAStream()>>>
  });
}

template <class T> void launcher(T *data) { // finds: 'launcher'
  twice<<<1, 32>>>(data, data, 32); // fixed: <<<1, 32, 0, c10::cuda::getCurrentCUDAStream()>>>
}
void wrapped(Tensor x, Tensor y) {
  launcher(x.data_ptr<float>());
  launcher(y.data_ptr<int>());
}

void cleared(Tensor x) { // finds
  cudaMemset(x.data_ptr(), 0, x.nbytes()); // note // fixed: cudaMemset(
}

void sometimesWaits(Tensor x, bool debug) { // finds
  if (debug)
    cudaDeviceSynchronize();
  TWICE(0, x, x); // fixed: TWICE(c10::cuda::getCurrentCUDAStream(), x, x)
}

void current(Tensor x) { TWICE(getCurrentCUDAStream(), x, x); }
void given(Tensor x, cudaStream_t stream) { TWICE(stream, x, x); }
void waits(Tensor x) {
  cudaDeviceSynchronize();
  TWICE(0, x, x);
  cudaDeviceSynchronize();
}
void noTensor(float *data) { twice<<<1, 32>>>(data, data, 32); }

TORCH_LIBRARY(tests, library) {
  BIND(plain);
  BIND(dispatched);
  BIND(wrapped);
  BIND(current);
  BIND(waits);
}

using at::cuda::detail::getTensorInfo;
__global__ void clearFirst(at::cuda::detail::TensorInfo<float, int> x) { x.data[0] = 0; }
void described(Tensor x) { // finds
  clearFirst<<<1, 1>>>(getTensorInfo<float, int>(x)); // note
}
void describedOnStream(Tensor x) {
  clearFirst<<<1, 1, 0, c10::cuda::getCurrentCUDAStream()>>>(getTensorInfo<float, int>(x));
}
