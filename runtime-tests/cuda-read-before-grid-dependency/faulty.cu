#include "../Proof.h"

__global__ void produce(int *Data) {
  cudaTriggerProgrammaticLaunchCompletion();
  for (int Round = 0; Round < 100; ++Round)
    __nanosleep(1000000);
  *Data = 7;
}

__global__ void consume(const int *Data, int *Out) {
  const int Early = *Data;
  cudaGridDependencySynchronize();
  *Out = Early;
}

int main() {
  int *Data, Result;
  cudaStream_t Stream;
  CHECK(cudaStreamCreate(&Stream));
  CHECK(cudaMalloc(&Data, 2 * sizeof(int)));
  CHECK(cudaMemset(Data, 0, 2 * sizeof(int)));
  cudaLaunchAttribute Overlap{};
  Overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  Overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t Config{1, 1, 0, Stream, &Overlap, 1};
  produce<<<1, 1, 0, Stream>>>(Data);
  CHECK(cudaGetLastError());
  CHECK(cudaLaunchKernelEx(&Config, consume, Data, Data + 1));
  CHECK(cudaMemcpy(&Result, Data + 1, sizeof(int), cudaMemcpyDeviceToHost));
  EXPECT_EQ(Result, 7);
  CHECK(cudaFree(Data));
  CHECK(cudaStreamDestroy(Stream));
}
