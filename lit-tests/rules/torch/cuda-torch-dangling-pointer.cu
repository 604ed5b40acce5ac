// RUN: %check-rule cuda-torch-dangling-pointer %s %torch
// REQUIRES: torch
#include "Inputs/extension.h"

static Tensor finish(const float *data, const Tensor &like) {
  Tensor out = at::empty_like(like);
  twice<<<1, 32, 0, getCurrentCUDAStream()>>>(data, out.data_ptr<float>(), 32);
  return out;
}
#define FINISH(data) Tensor out = at::empty_like(x); twice<<<1, 32>>>(data, out.data_ptr<float>(), 32)
template <class T> T *dense(const Tensor &x) { return x.contiguous().data_ptr<T>(); } // note: this makes a copy, unless the argument needs none

void helper(Tensor x) {
  const float *data = dense<float>(x);
  FINISH(data); // finds
  // says: 'data' points into a tensor that has been destroyed
  // remedy: keep the tensor in a variable until this work is queued
}
void converted(Tensor x) {
  const float *data = x.to(at::kFloat).data_ptr<float>(); // note: the tensor is destroyed here
  FINISH(data); // finds
}
void scoped(Tensor x) {
  const float *data;
  {
    Tensor sums = x.sum(0);
    data = sums.data_ptr<float>();
  }
  FINISH(data); // finds
}

Tensor inArgument(Tensor x) { return finish(x.contiguous().data_ptr<float>(), x); }
void checked(Tensor x) {
  TORCH_CHECK(x.is_contiguous());
  const float *data = dense<float>(x);
  FINISH(data);
}
void viewed(Tensor x) {
  Tensor whole = at::zeros({8, 4}, x.options());
  const float *data = whole.view({32}).data_ptr<float>();
  FINISH(data);
}
void kept(Tensor x) {
  std::vector<Tensor> all;
  const float *data;
  {
    Tensor sums = x.sum(0);
    all.push_back(sums);
    data = sums.data_ptr<float>();
  }
  FINISH(data);
}
void nothingBetween(Tensor x, Tensor out) {
  const float *data = dense<float>(x);
  twice<<<1, 32>>>(data, out.data_ptr<float>(), 32);
}

TORCH_LIBRARY(tests, library) {
  BIND(helper);
  BIND(converted);
  BIND(scoped);
  BIND(inArgument);
  BIND(checked);
  BIND(viewed);
  BIND(kept);
  BIND(nothingBetween);
}
