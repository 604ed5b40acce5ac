// RUN: %check-rule cuda-torch-stream-not-recorded %s %torch
// REQUIRES: torch
#include "Inputs/extension.h"

using c10::cuda::getStreamFromPool;
static void order(c10::cuda::CUDAStream first, c10::cuda::CUDAStream second) {
  at::cuda::CUDAEvent event;
  event.record(first);
  event.block(second);
}

struct Worker {
  Worker() : side(getStreamFromPool()) {}
  void add(const Tensor &x, const Tensor &out) {
    Tensor own = x.clone(); // note: allocated here
    order(getCurrentCUDAStream(), side);
    TWICE(side, own, out); // finds
    // says: kernel 'twice' uses a tensor on stream 'side', which is not the tensor's own, and the tensor is destroyed before that is done
    // remedy: call record_stream() on the tensor, with stream 'side'
  } // note: from here on PyTorch may reuse its memory
  c10::cuda::CUDAStream side;
};

void recorded(Tensor x) {
  const auto side = getStreamFromPool();
  Tensor own = x.clone();
  TWICE(side, own, x);
  own.record_stream(side);
}
void joined(Tensor x) {
  const auto side = getStreamFromPool();
  Tensor own = x.clone();
  TWICE(side, own, x);
  order(side, getCurrentCUDAStream());
}
void madeThere(Tensor x) {
  const c10::cuda::CUDAStreamGuard guard(getStreamFromPool());
  Tensor own = x.clone();
  TWICE(getCurrentCUDAStream(), own, x);
}
void oneStream(Tensor x) {
  Tensor own = x.clone();
  TWICE(getCurrentCUDAStream(), own, x);
}

TORCH_LIBRARY(tests, library) {
  BIND(recorded);
  BIND(joined);
  BIND(madeThere);
  BIND(oneStream);
}
