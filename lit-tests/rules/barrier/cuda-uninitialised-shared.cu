// RUN: %check-rule cuda-uninitialised-shared %s

__global__ void neverCleared(const unsigned char *Keys, int *Out) {
  __shared__ int Bins[256]; // note: declared here
  atomicAdd(&Bins[Keys[threadIdx.x]], 1);
  __syncthreads();
  atomicAdd(&Out[threadIdx.x], Bins[threadIdx.x]); // finds
  // says: thread 0 reads Bins[0] before any thread has written it
  // remedy: shared memory does not start as zeros: set all of 'Bins' that is read, then synchronise
}

__global__ void accumulates(const float *In, float *Out) {
  __shared__ float Sum[256];
  for (int Round = 0; Round < 4; ++Round)
    Sum[threadIdx.x] += In[Round * 256 + threadIdx.x]; // finds
  Out[threadIdx.x] = Sum[threadIdx.x];
}

template <bool Pads> __device__ void reduce(float *Cells, const float *In, float *Out, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    Cells[threadIdx.x] = In[I];
  else if (Pads)
    Cells[threadIdx.x] = 0;
  for (unsigned Half = blockDim.x / 2; Half > 0; Half /= 2) {
    __syncthreads();
    if (threadIdx.x < Half)
      Cells[threadIdx.x] += Cells[threadIdx.x + Half]; // finds: of block 3
  }
  if (threadIdx.x == 0)
    Out[blockIdx.x] = Cells[0]; // note: reaches global memory
}
__global__ void partlyFilled(const float *In, float *Out, int Count) {
  __shared__ float Cells[256];
  reduce<false>(Cells, In, Out, Count);
}

__global__ void dropped(const float *In, float *Out) {
  __shared__ float Cells[65];
  Cells[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  const float Next = Cells[threadIdx.x + 1];
  Out[threadIdx.x] = threadIdx.x < 63 ? Next : 0;
}

__device__ void fill(float *);
__global__ void filledOtherwise(const float *In, float *Out, int Count) {
  __shared__ float Unseen[64], Looped[4096], Scattered[64];
  fill(Unseen);
  for (int I = threadIdx.x; I < 4096; I += blockDim.x)
    Looped[I] = In[I];
  Scattered[int(In[threadIdx.x])] = 1;
  __syncthreads();
  Out[threadIdx.x] = Unseen[3] + Looped[4095] + Scattered[5];
}

void launches(const float *In, float *Out) {
  partlyFilled<<<4, 256>>>(In, Out, 1000);
  dropped<<<1, 64>>>(In, Out);
  filledOtherwise<<<1, 32>>>(In, Out, 0);
}

__global__ void moreSlotsThanWarps(const float *In, float *Out) {
  __shared__ float Partial[32];
  if (threadIdx.x % 32 == 0)
    Partial[threadIdx.x / 32] = In[threadIdx.x];
  __syncthreads();
  float Sum = Partial[threadIdx.x % 32]; // finds
  for (int Step = 16; Step > 0; Step /= 2)
    Sum += __shfl_down_sync(0xffffffff, Sum, Step);
  if (threadIdx.x == 0)
    *Out = Sum;
}

__global__ void broadcastsFirst(const float *In, float *Out) {
  __shared__ float Slots[32];
  Slots[0] = In[0];
  __syncthreads();
  Out[threadIdx.x] = __shfl_sync(0xffffffff, Slots[threadIdx.x], 0);
}

__global__ void sumsTooFar(const float *In, float *Out) {
  __shared__ float Cells[256];
  Cells[threadIdx.x] = In[threadIdx.x];
  __syncthreads();
  float Sum = 0;
  for (int I = 0; I < 256; ++I)
    Sum += Cells[I]; // finds
    // says: thread 0 reads an element of 'Cells' before any thread has written it
    // remedy: shared memory does not start as zeros: set all of 'Cells' that is read, then synchronise
  Out[threadIdx.x] = Sum;
}

void moreLaunches(const float *In, float *Out) {
  moreSlotsThanWarps<<<1, 256>>>(In, Out);
  broadcastsFirst<<<1, 32>>>(In, Out);
  sumsTooFar<<<1, 200>>>(In, Out);
}

// However many rounds add to a sum, they do not give it a first value.
__global__ void sumsThreeParts(const float *In, float *Out, int Count) {
  __shared__ float Sums[3 * 64];
  Sums[threadIdx.x] = 0;
  for (int Round = 0; Round < Count; ++Round)
    for (int Part = 0; Part < 3; ++Part)
      Sums[Part * 64 + threadIdx.x] += In[Round * 3 + Part]; // finds: Sums[64]
  for (int Part = 0; Part < 3; ++Part)
    Out[Part * 64 + threadIdx.x] = Sums[Part * 64 + threadIdx.x];
}

__global__ void firstRoundStores(const float *In, float *Out, int Count, int First) {
  __shared__ float Sums[64];
  for (int Round = 0; Round < Count; ++Round)
    if (Round == First)
      Sums[threadIdx.x] = In[Round];
    else if (Round > First)
      Sums[threadIdx.x] += In[Round];
  Out[threadIdx.x] = Sums[threadIdx.x];
}

int unseenCount();
void sums(const float *In, float *Out) {
  sumsThreeParts<<<1, 64>>>(In, Out, unseenCount());
  firstRoundStores<<<1, 64>>>(In, Out, unseenCount(), unseenCount());
}
