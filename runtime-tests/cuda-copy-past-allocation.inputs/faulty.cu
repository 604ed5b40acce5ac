#include "../Proof.h"

int main(int Argc, char **Argv) {
  const int N = std::atoi(Argc > 1 ? Argv[1] : "33");
  if (N < 1)
    return 1;
  int *Data;
  CHECK(cudaMalloc(&Data, N * sizeof(int)));
  CHECK(cudaMemset(Data, 0, (N + 1023) / 1024 * 1024 * sizeof(int)));
  CHECK(cudaFree(Data));
}
