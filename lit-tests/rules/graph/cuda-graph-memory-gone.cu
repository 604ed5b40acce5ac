// RUN: %check-rule cuda-graph-memory-gone %s
#include "../Inputs/Host.h"
#include <vector>

template <class Work> cudaGraphExec_t record(cudaStream_t s, Work work) {
  cudaGraph_t graph;
  cudaGraphExec_t step;
  CHECK(cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal));
  work();
  CHECK(cudaStreamEndCapture(s, &graph));
  CHECK(cudaGraphInstantiate(&step, graph, 0));
  return step;
}

void freed(cudaStream_t s) {
  float *d = deviceArray<float>(64);
  auto step = record(s, [&] { produce<<<1, 64, 0, s>>>(d, 64); }); // note: this records only the address
  cudaGraphLaunch(step, s);
  cudaFree(d);              // note: released here
  cudaGraphLaunch(step, s); // finds
  // says: the graph writes memory that no longer exists
  // remedy: keep the memory until the graph's last launch has finished
}

static void uploadLocal(float *d, cudaStream_t s) {
  float gain = 2;
  cudaMemcpyAsync(d, &gain, sizeof gain, cudaMemcpyHostToDevice, s);
}
void local(float *d, cudaStream_t s) {
  cudaGraphLaunch(record(s, [&] { uploadLocal(d, s); }), s); // finds
  // says: the graph reads 'gain', which no longer exists
  // remedy: keep 'gain' until the graph's last launch has finished
}

struct Layer {
  std::vector<float> kept{1, 2};
  void upload(const std::vector<float> &from, float *d, cudaStream_t s) {
    cudaMemcpyAsync(d, from.data(), 8, cudaMemcpyHostToDevice, s);
  }
};
void vectors(float *d, cudaStream_t s) {
  Layer layer;
  cudaGraphLaunch(record(s, [&] { layer.upload(layer.kept, d, s); }), s);
  cudaGraphLaunch(record(s, [&] { layer.upload({3, 4}, d, s); }), s); // finds
}

void builtNode(float *d, cudaStream_t s) {
  float *h = pinnedArray<float>(64);
  cudaGraph_t graph;
  cudaGraphNode_t node;
  cudaGraphExec_t step;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, h, d, 256, cudaMemcpyDeviceToHost);
  cudaGraphInstantiate(&step, graph, 0);
  cudaFreeHost(h);
  cudaGraphLaunch(step, s); // finds
}

void updated(cudaStream_t s, cudaGraph_t newer) {
  float *d = deviceArray<float>(64);
  auto step = record(s, [&] { produce<<<1, 64, 0, s>>>(d, 64); });
  cudaFree(d);
  cudaGraphExecUpdateResultInfo result;
  cudaGraphExecUpdate(step, newer, &result);
  cudaGraphLaunch(step, s);
}

void ownsItsMemory(cudaStream_t s) {
  auto step = record(s, [&] {
    float *d;
    cudaMallocAsync(&d, 256, s);
    produce<<<1, 64, 0, s>>>(d, 64);
    cudaFreeAsync(d, s);
  });
  cudaGraphLaunch(step, s);
  cudaGraphLaunch(step, s);
}

void argumentsAreCopied(float *d, cudaStream_t s) {
  cudaGraphLaunch(record(s, [&] { int n = 64; produce<<<1, 64, 0, s>>>(d, n); }), s);
}
