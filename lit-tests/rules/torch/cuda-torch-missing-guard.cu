// RUN: %check-rule cuda-torch-missing-guard %s %torch
// REQUIRES: torch
#include "Inputs/extension.h"
#include <ATen/DeviceGuard.h>

static void launch(const Tensor &x) { TWICE(getCurrentCUDAStream(), x, x); } // note: the work is queued here

void bare(Tensor x) { launch(x); } // finds // fixed: { const c10::OptionalDeviceGuard device_guard(at::device_of(x)); launch(x); }
// says: 'bare' never selects the device of 'x', so its work runs on whichever GPU is current
// remedy: begin with 'const c10::OptionalDeviceGuard guard(at::device_of(x));'
void derived(int64_t n, const Tensor &like) { launch(at::zeros({n}, like.options())); } // finds: the device of 'like'
void temporary(Tensor x) { c10::cuda::CUDAGuard{x.device()}; launch(x); } // finds
void boxed(Tensor x) { launch(x); } // finds

void guarded(Tensor x) {
  const c10::cuda::CUDAGuard guard(x.device());
  launch(x);
}
void optional(Tensor x) {
  c10::cuda::OptionalCUDAGuard guard;
  guard.set_index(x.get_device());
  launch(x);
}
void runtime(Tensor x) {
  cudaSetDevice(x.get_device());
  launch(x);
}
void checked(Tensor x) {
  TORCH_CHECK(x.get_device() == c10::cuda::current_device());
  launch(x);
}
void delegated(Tensor x) {
  unseen(x);
  launch(x);
}
void onCurrent(int64_t n) { launch(at::zeros({n}, at::device(at::kCUDA))); }
void notBound(Tensor x) { launch(x); }

TORCH_LIBRARY(tests, library) {
  BIND(bare);
  BIND(derived);
  BIND(temporary);
  BIND(guarded);
  BIND(optional);
  BIND(runtime);
  BIND(checked);
  BIND(delegated);
  BIND(onCurrent);
  library.impl("boxed", TORCH_FN(boxed));
}
