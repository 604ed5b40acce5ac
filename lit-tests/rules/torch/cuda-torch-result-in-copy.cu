// RUN: %check-rule cuda-torch-result-in-copy %s %torch
// REQUIRES: torch
#include "Inputs/extension.h"

static void update(const Tensor &x) { TWICE(getCurrentCUDAStream(), x, x); } // note: the copy is written by this work

void inPlace(Tensor x) { update(x.contiguous()); } // finds
// says: this may be a copy of 'x', and what is written to it never gets back there
// remedy: copy the result back with x.copy_(), or reject an argument that needs a copy
void rebound(Tensor x) {
  x = x.to(at::kFloat); // finds
  update(x);
}

Tensor returned(Tensor x) {
  Tensor dense = x.contiguous();
  update(dense);
  return dense;
}
std::vector<Tensor> listed(Tensor x) {
  Tensor dense = x.contiguous();
  update(dense);
  return {dense};
}
void copiedBack(Tensor x) {
  Tensor dense = x.contiguous();
  update(dense);
  if (!x.is_contiguous())
    x.copy_(dense);
}
void checked(Tensor x) {
  TORCH_CHECK(x.is_contiguous());
  update(x.contiguous());
}
void scratch(Tensor x, Tensor out) {
  Tensor dense = x.contiguous();
  update(dense);
  TWICE(getCurrentCUDAStream(), dense, out);
}
void notBound(Tensor x) { update(x.contiguous()); }

TORCH_LIBRARY(tests, library) {
  BIND(inPlace);
  BIND(rebound);
  BIND(returned);
  BIND(listed);
  BIND(copiedBack);
  BIND(checked);
  BIND(scratch);
}
