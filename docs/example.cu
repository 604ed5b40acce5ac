// Compiles without a warning, and the weights never reach the GPU.
#include <cstdio>

__constant__ float Weights[3];

__global__ void total(float *Sum) {
  *Sum = Weights[0] + Weights[1] + Weights[2];
}

int main() {
  const float Values[3] = {1, 2, 3};
  cudaMemcpy(Weights, Values, sizeof(Values), cudaMemcpyHostToDevice);

  float *Sum;
  cudaMallocManaged(&Sum, sizeof(float));
  total<<<1, 1>>>(Sum);
  cudaDeviceSynchronize();
  std::printf("%g\n", *Sum);
  cudaFree(Sum);
}
