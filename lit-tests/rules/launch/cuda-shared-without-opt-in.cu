// RUN: %check-rule cuda-shared-without-opt-in %s

template <int Tag> __global__ void work() {}
__global__ void withStatic(float *Data) {
  __shared__ float Tile[4096];
  Tile[threadIdx.x] = 0;
}

int main() {
  work<0><<<1, 1, 48 * 1024>>>();
  work<0><<<1, 1, 48 * 1024 + 1>>>(); // finds
  // says: the launch asks for 49153 bytes of shared memory, but the limit is 49152, so it fails
  // remedy: first raise cudaFuncAttributeMaxDynamicSharedMemorySize of kernel 'work' to 49153 with cudaFuncSetAttribute
  withStatic<<<1, 1, 32 * 1024>>>(nullptr);
  withStatic<<<1, 1, 40 * 1024>>>(nullptr); // finds
  // says: the launch asks for 40960 bytes of shared memory beside the kernel's own 16384, but the limit is 49152, so it fails
  // remedy: first raise cudaFuncAttributeMaxDynamicSharedMemorySize of kernel 'withStatic' to 40960 with cudaFuncSetAttribute

  cudaFuncSetAttribute(work<1>, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  work<1><<<1, 1, 65536>>>();
  work<2><<<1, 1, 65536>>>(); // finds
  work<1><<<1, 1, 65540>>>(); // finds: the limit is 65536
}
