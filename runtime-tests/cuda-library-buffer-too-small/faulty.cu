#include "../Proof.h"
#include <cufft.h>

int main() {
  const int Window = 512, Frames = 4;
  const int Bins = Window / 2;
  cufftReal *Samples;
  cufftComplex *Spectrum;
  CHECK(cudaMalloc(&Samples, sizeof(cufftReal) * Window * Frames));
  CHECK(cudaMalloc(&Spectrum, sizeof(cufftComplex) * Bins * Frames));
  CHECK(cudaMemset(Samples, 0, sizeof(cufftReal) * Window * Frames));
  cufftHandle Plan;
  CHECK(cufftPlan1d(&Plan, Window, CUFFT_R2C, Frames));
  CHECK(cufftExecR2C(Plan, Samples, Spectrum));
  CHECK(cudaDeviceSynchronize());
  CHECK(cufftDestroy(Plan));
  CHECK(cudaFree(Samples));
  CHECK(cudaFree(Spectrum));
}
