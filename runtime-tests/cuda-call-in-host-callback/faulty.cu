#include "../Proof.h"

struct Job {
  int *Scratch;
  cudaError_t Released;
  bool Done;
};

static void finish(void *Data) {
  Job *Finished = static_cast<Job *>(Data);
  Finished->Done = true;
  Finished->Released = cudaFree(Finished->Scratch);
}

int main() {
  Job Work = {};
  CHECK(cudaMalloc(&Work.Scratch, sizeof(int)));
  cudaStream_t Stream;
  CHECK(cudaStreamCreate(&Stream));
  CHECK(cudaMemsetAsync(Work.Scratch, 0, sizeof(int), Stream));
  CHECK(cudaLaunchHostFunc(Stream, finish, &Work));
  CHECK(cudaStreamSynchronize(Stream));
  CHECK(Work.Released);
  EXPECT_EQ(Work.Done, true);
  CHECK(cudaStreamDestroy(Stream));
}
