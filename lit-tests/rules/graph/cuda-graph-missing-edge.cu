// RUN: %check-rule cuda-graph-missing-edge %s
#include "../Inputs/Host.h"
#include <initializer_list>

struct Builder {
  cudaGraph_t graph;
  Builder() { CHECK(cudaGraphCreate(&graph, 0)); }
  template <class... Ts> cudaGraphNode_t kernel(std::initializer_list<cudaGraphNode_t> after, void (*body)(Ts...), Ts... values) {
    void *arguments[] = {&values...};
    cudaKernelNodeParams launch{(void *)body, 1, 64, 0, arguments};
    cudaGraphNode_t node;
    CHECK(cudaGraphAddKernelNode(&node, graph, after.begin(), after.size(), &launch)); // finds
    // says: this node reads a buffer, which another writes, and no edge orders them
    // remedy: list 'node' among this node's dependencies
    return node;
  }
  void instantiate() {
    cudaGraphExec_t step;
    CHECK(cudaGraphInstantiate(&step, graph, 0));
  }
};
#define PRODUCE(b, ...) b.kernel({__VA_ARGS__}, produce, d, 64)
#define CONSUME(b, ...) b.kernel({__VA_ARGS__}, consume, (const float *)d, out, 64)

void none(float *out) {
  float *d = deviceArray<float>(64);
  Builder b;
  PRODUCE(b);
  CONSUME(b);
  b.instantiate();
}

void download(float *h, bool later) {
  float *d = deviceArray<float>(64);
  Builder b;
  cudaGraphNode_t made = PRODUCE(b), joint, copy;
  cudaGraphAddEmptyNode(&joint, b.graph, &made, 1);
  cudaGraphAddMemcpyNode1D(&copy, b.graph, &joint, 1, h, d, 256, cudaMemcpyDeviceToHost);
  cudaGraphAddMemcpyNode1D(&copy, b.graph, nullptr, 0, h + 64, d, 256, cudaMemcpyDeviceToHost); // finds: no edge orders them
  cudaGraphAddMemcpyNode1D(&copy, b.graph, nullptr, 0, h + 128, d, 256, cudaMemcpyDeviceToHost);
  cudaGraphAddDependencies(b.graph, &made, &copy, nullptr, 1);
  b.instantiate();
}

void unknownEdges(float *h, cudaGraphNode_t *after, int count) {
  float *d = deviceArray<float>(64);
  Builder b;
  cudaGraphNode_t copy;
  PRODUCE(b);
  cudaGraphAddMemcpyNode1D(&copy, b.graph, after, count, h, d, 256, cudaMemcpyDeviceToHost);
  b.instantiate();
}

void eitherNode(float *h, bool compute) {
  float *d = deviceArray<float>(64);
  Builder b;
  cudaGraphNode_t copy;
  if (compute)
    PRODUCE(b);
  else
    cudaGraphAddMemcpyNode1D(&copy, b.graph, nullptr, 0, d, h, 256, cudaMemcpyHostToDevice);
  b.instantiate();
}

void ownMemory(float *h, float *early) {
  Builder b;
  cudaMemAllocNodeParams settings{};
  settings.bytesize = 256;
  cudaGraphNode_t allocated, up, down, freed;
  cudaGraphAddMemAllocNode(&allocated, b.graph, nullptr, 0, &settings);
  void *first = settings.dptr;
  cudaGraphAddMemcpyNode1D(&up, b.graph, &allocated, 1, first, h, 256, cudaMemcpyHostToDevice);
  cudaGraphAddMemFreeNode(&freed, b.graph, &up, 1, first);
  cudaGraphAddMemAllocNode(&allocated, b.graph, &freed, 1, &settings);
  cudaGraphAddMemcpyNode1D(&down, b.graph, &freed, 1, early, settings.dptr, 256, cudaMemcpyDeviceToHost); // finds: which another allocates
  cudaGraphAddMemFreeNode(&freed, b.graph, &allocated, 1, settings.dptr); // finds: this node frees
  b.instantiate();
}
