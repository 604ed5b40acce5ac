#include "../Proof.h"

int main() {
  float *Input, *Output;
  CHECK(cudaMalloc(&Input, 64 * sizeof(float)));
  CHECK(cudaMalloc(&Output, 64 * sizeof(float)));
  CHECK(cudaFree(Input));
  CHECK(cudaFree(Output));
}
