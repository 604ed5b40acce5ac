#include "../Proof.h"

__global__ void put(int *Data) { *Data = 42; }

int main() {
  int *Data;
  CHECK(cudaMalloc(&Data, 1 << 24));
  cudaStream_t Stream;
  CHECK(cudaStreamCreate(&Stream));
  cudaGraph_t Graph;
  cudaGraphExec_t Step;
  CHECK(cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal));
  put<<<1, 1, 0, Stream>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaStreamEndCapture(Stream, &Graph));
  CHECK(cudaGraphInstantiate(&Step, Graph, 0));
  CHECK(cudaFree(Data));
  CHECK(cudaGraphLaunch(Step, Stream));
  CHECK(cudaStreamSynchronize(Stream));
  CHECK(cudaGraphExecDestroy(Step));
  CHECK(cudaGraphDestroy(Graph));
  CHECK(cudaStreamDestroy(Stream));
}
