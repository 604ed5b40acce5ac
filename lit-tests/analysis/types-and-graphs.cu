// RUN: %check-rule cuda-copy-past-allocation %s
// RUN: %exits 0 cuda-lint '--checks=-*,cuda-use-after-free,cuda-double-free' %s
#include "../rules/Inputs/Host.h"
#include <typeinfo>

template <class Real> void clear() {
  Real *values = deviceArray<Real>(8);
  if (typeid(Real) == typeid(double))
    cudaMemset(values, 0, 64);
  if (typeid(*values) != typeid(double))
    cudaMemset(values, 0, 48); // finds
}
template void clear<float>();

void graphAllocatesAgain(cudaGraphExec_t graph, cudaMemAllocNodeParams node) {
  for (int run = 0; run < 2; ++run) {
    cudaGraphLaunch(graph, 0);
    produce<<<1, 64>>>((float *)node.dptr, 64);
    cudaFree(node.dptr);
  }
}
