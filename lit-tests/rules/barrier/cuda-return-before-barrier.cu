// RUN: %check-rule cuda-return-before-barrier %s

__global__ void early(int Count) {
  if (blockIdx.x * blockDim.x + threadIdx.x >= Count) // note: leaves here
    return;
  __syncthreads(); // finds
  // says: thread 255 can finish before this barrier, at which thread 0 waits, and so skips its share of the block's work
  // remedy: let thread 255 reach this barrier: guard its accesses instead of returning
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
