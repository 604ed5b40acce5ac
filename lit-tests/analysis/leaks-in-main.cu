// RUN: %check-rule cuda-resource-leak %s
#include "../rules/Inputs/Host.h"

int main() {
  cudaStream_t keptToTheEnd[4];
  for (cudaStream_t &each : keptToTheEnd)
    cudaStreamCreate(&each);
  for (int i = 0; i < 4; ++i) {
    float *d;
    cudaMalloc(&d, 256); // finds
  }
}
