// RUN: %check-rule cuda-extern-shared-overlap %s

__global__ void apart(float *Data) {
  extern __shared__ float Values[]; // note: 'Values' is declared here
  extern __shared__ int Keys[];     // note: 'Keys' is declared here
  Values[threadIdx.x] = Data[threadIdx.x];
  Keys[threadIdx.x] = threadIdx.x; // finds
  // says: this write to 'Keys' destroys 'Values', since all extern __shared__ arrays begin at one address
  // remedy: declare one extern __shared__ array, and make 'Values' and 'Keys' pointers to separate parts of it
  __syncthreads();
  Data[Keys[threadIdx.x]] = Values[threadIdx.x]; // note: afterwards
}

__global__ void atOffsets(float *Data) {
  extern __shared__ float Values[];
  extern __shared__ int Keys[];
  Values[threadIdx.x] = Data[threadIdx.x];
  Keys[blockDim.x + threadIdx.x] = threadIdx.x;
  Data[threadIdx.x] = Values[threadIdx.x];
}

__global__ void inTurn(float *Data) {
  extern __shared__ float Values[];
  extern __shared__ int Keys[];
  Values[threadIdx.x] = Data[threadIdx.x];
  const float Kept = Values[threadIdx.x];
  Keys[threadIdx.x] = threadIdx.x;
  Data[Keys[threadIdx.x]] = Kept;
}

__global__ void asViews(float *Data) {
  extern __shared__ float Values[];
  extern __shared__ int Keys[];
  Values[threadIdx.x] = Data[threadIdx.x];
  Keys[threadIdx.x] &= 0x7fffffff;
  Data[threadIdx.x] = Values[threadIdx.x];
}

__global__ void refilledInPart(float *Data) {
  extern __shared__ float Values[];
  extern __shared__ float WarpSums[];
  for (int Round = 0; Round < 2; ++Round) {
    Values[threadIdx.x] = Data[threadIdx.x];
    __syncthreads();
    const float Own = Values[threadIdx.x ^ 1];
    __syncthreads();
    if (threadIdx.x % 32 == 31)
      WarpSums[threadIdx.x / 32] = Own;
    __syncthreads();
    if (threadIdx.x < 32)
      WarpSums[threadIdx.x] *= 2;
    __syncthreads();
    Data[threadIdx.x] = WarpSums[threadIdx.x / 32];
    __syncthreads();
  }
}
