#include "../Proof.h"

__global__ void markRows(char *Data, int Width) {
  const int Row = blockIdx.x;
  Data[size_t(Row) * Width] = 7;
}

int main(int Argc, char **Argv) {
  const int Side = std::atoi(Argc > 1 ? Argv[1] : "47768");
  if (Side < 1 || Side > 100000)
    return 1;
  char *Data;
  CHECK(cudaMalloc(&Data, size_t(Side) * Side));
  markRows<<<Side, 1>>>(Data, Side);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(Data));
}
