#include "../Proof.h"

__global__ void compute(int *Out) { *Out = 42; }

static void enqueue(int *Out, cudaStream_t Stream) {
  compute<<<1, 1, 0, Stream>>>(Out);
  CHECK(cudaGetLastError());
  CHECK(cudaStreamSynchronize(Stream));
}

int main() {
  int *Out;
  CHECK(cudaMalloc(&Out, sizeof(int)));
  cudaStream_t Stream;
  CHECK(cudaStreamCreate(&Stream));

  cudaGraph_t Graph;
  CHECK(cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal));
  enqueue(Out, Stream);
  CHECK(cudaStreamEndCapture(Stream, &Graph));
  cudaGraphExec_t Executable;
  CHECK(cudaGraphInstantiate(&Executable, Graph));
  CHECK(cudaGraphLaunch(Executable, Stream));
  CHECK(cudaStreamSynchronize(Stream));

  int Value;
  CHECK(cudaMemcpy(&Value, Out, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Value, 42);
  CHECK(cudaGraphExecDestroy(Executable));
  CHECK(cudaGraphDestroy(Graph));
  CHECK(cudaStreamDestroy(Stream));
  CHECK(cudaFree(Out));
}
