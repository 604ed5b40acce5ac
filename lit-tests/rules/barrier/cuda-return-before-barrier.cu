// RUN: %check-rule cuda-return-before-barrier %s

__global__ void early(int Count) {
  if (blockIdx.x * blockDim.x + threadIdx.x >= Count) // note: leaves here
    return;
  __syncthreads(); // finds
}

__global__ void wholeBlock(int Count) {
  if (blockIdx.x >= Count)
    return;
  __syncthreads();
}

__global__ void neverTaken(int Count) {
  if (threadIdx.x >= Count)
    return;
  __syncthreads();
}

void launch() { neverTaken<<<1, 64>>>(64); }
