// RUN: %check-rule cuda-host-memory-in-kernel %s
#include "../rules/Inputs/Host.h"

struct Mirrored {
  float *host, *device;
  __host__ __device__ float &at(int i) {
#ifdef __CUDA_ARCH__
    return device[i];
#else
    return host[i];
#endif
  }
};
__global__ void clear(Mirrored values) { values.at(threadIdx.x) = 0; }
void eachSideUsesItsOwn() { clear<<<1, 64>>>({new float[64], deviceArray<float>(64)}); }

struct Particle { float *trail; };
__global__ void mark(Particle *all) { all[threadIdx.x].trail[0] = 1; }
void firstThreadStandsForAll(int n) {
  Particle *h = new Particle[n], *d = deviceArray<Particle>(n);
  for (int i = 0; i < n; ++i)
    h[i].trail = new float[8];
  cudaMemcpy(d, h, n * sizeof(Particle), cudaMemcpyHostToDevice);
  mark<<<1, n>>>(d); // finds
}
