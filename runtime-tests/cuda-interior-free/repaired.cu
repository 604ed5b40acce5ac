#include "../Proof.h"

int main() {
  float *Block;
  CHECK(cudaMalloc(&Block, 128 * sizeof(float)));
  float *SecondHalf = Block + 64;
  CHECK(cudaMemset(SecondHalf, 0, 64 * sizeof(float)));
  CHECK(cudaFree(Block));
}
