#include "../Delay.h"
#include "../Proof.h"

__global__ void produce(int *Data, int *) { *Data = 21; }
__global__ void twice(const int *Data, int *Out) { *Out = 2 * *Data; }

static cudaGraphNode_t add(cudaGraph_t Graph, void *Kernel, void **Arguments,
                           const cudaGraphNode_t *After) {
  const cudaKernelNodeParams Launch{Kernel, 1, 1, 0, Arguments};
  cudaGraphNode_t Node;
  CHECK(cudaGraphAddKernelNode(&Node, Graph, After, After ? 1 : 0, &Launch));
  return Node;
}

int main() {
  int *Data, *Out;
  CHECK(cudaMallocManaged(&Data, sizeof(int)));
  CHECK(cudaMallocManaged(&Out, sizeof(int)));
  *Data = *Out = 0;
  void *Arguments[] = {&Data, &Out};
  cudaGraph_t Graph;
  CHECK(cudaGraphCreate(&Graph, 0));
  cudaGraphNode_t Delay = add(Graph, (void *)delay, nullptr, nullptr);
  add(Graph, (void *)produce, Arguments, &Delay);
  add(Graph, (void *)twice, Arguments, nullptr);
  cudaGraphExec_t Step;
  CHECK(cudaGraphInstantiate(&Step, Graph, 0));
  CHECK(cudaGraphLaunch(Step, nullptr));
  CHECK(cudaDeviceSynchronize());
  EXPECT_EQ(*Out, 42);
  CHECK(cudaGraphExecDestroy(Step));
  CHECK(cudaGraphDestroy(Graph));
  CHECK(cudaFree(Data));
  CHECK(cudaFree(Out));
}
