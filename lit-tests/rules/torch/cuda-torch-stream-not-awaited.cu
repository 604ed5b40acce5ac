// RUN: %check-rule cuda-torch-stream-not-awaited %s %torch
// REQUIRES: torch
#include "Inputs/extension.h"

using c10::cuda::getStreamFromPool;
static void order(c10::cuda::CUDAStream first, c10::cuda::CUDAStream second) {
  at::cuda::CUDAEvent event;
  event.record(first);
  event.block(second);
}

void early(Tensor x) { // note: the caller may still be computing it
  const auto side = getStreamFromPool();
  TWICE(side, x, x); // finds
  // says: '(x).data_ptr<float>()' is used on stream 'side', which does not wait for PyTorch's current stream
  // remedy: record an event on the current stream, and make stream 'side' wait for it
  side.synchronize();
}
Tensor returned(Tensor x) {
  Tensor out = at::empty_like(x);
  const auto side = getStreamFromPool();
  order(getCurrentCUDAStream(), side);
  TWICE(side, x, out); // finds
  // says: the operator returns before PyTorch's current stream waits for this work on stream 'side'
  // remedy: record an event on stream 'side' after the write, and make the current stream wait for it
  return out;
}
Tensor summed(Tensor x) {
  const auto side = getStreamFromPool();
  order(getCurrentCUDAStream(), side);
  TWICE(side, x, x); // note: the write is queued here
  return x.sum(); // finds
  // says: PyTorch uses 'x' while stream 'side' may be writing it
  // remedy: record an event on stream 'side' after the write, and make the current stream wait for it
}

Tensor ordered(Tensor x) {
  Tensor out = at::zeros_like(x);
  const auto side = getStreamFromPool();
  order(getCurrentCUDAStream(), side);
  TWICE(side, x, out);
  order(side, getCurrentCUDAStream());
  return out;
}
void switched(Tensor x) {
  const auto side = getStreamFromPool();
  getCurrentCUDAStream().synchronize();
  const c10::cuda::CUDAStreamGuard guard(side);
  Tensor own = at::zeros_like(x);
  TWICE(getCurrentCUDAStream(), x, own);
  x.copy_(own);
}
void given(Tensor x, int64_t stream) { TWICE(reinterpret_cast<cudaStream_t>(stream), x, x); }

TORCH_LIBRARY(tests, library) {
  BIND(early);
  BIND(returned);
  BIND(summed);
  BIND(ordered);
  BIND(switched);
  BIND(given);
}
