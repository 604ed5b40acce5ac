#include "../Proof.h"

int main() {
  float *Data;
  CHECK(cudaMalloc(&Data, 64 * sizeof(float)));
  CHECK(cudaFreeHost(Data));
}
