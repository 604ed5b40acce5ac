// RUN: %check-rule cuda-index-overflow %s

__global__ void flat(char *Data, size_t Count) {
  const size_t I = blockIdx.x * blockDim.x + threadIdx.x; // finds // fixed: static_cast<size_t>(blockIdx.x) * blockDim.x
  // says: 'blockIdx.x * blockDim.x + threadIdx.x' is computed in 32 bits, but reaches 4294967296 in thread 0 of block 4194304
  // remedy: cast 'blockIdx.x' to a 64-bit type before multiplying
  if (I < Count)
    Data[I] = 0;
}
__global__ void rows(char *Data, int Width) {
  const int Row = blockIdx.x;
  Data[Row * Width] = 0; // finds // fixed: static_cast<long long>(Row) * Width
}
__global__ void widened(char *Data) {
  Data[size_t(blockIdx.x) * blockDim.x + threadIdx.x] = 0;
}
__global__ void small(char *Data) {
  const size_t I = blockIdx.x * blockDim.x + threadIdx.x;
  Data[I] = 0;
}
__global__ void hashed(char *Data) {
  const size_t Hash = threadIdx.x * 2654435761u;
  Data[Hash % 1000] = 0;
}

void launches(char *Data) {
  const size_t Count = size_t(5) << 30;
  flat<<<Count / 1024, 1024>>>(Data, Count);
  rows<<<60000, 1>>>(Data, 60000);
  widened<<<Count / 1024, 1024>>>(Data);
  small<<<1 << 22, 1024>>>(Data);
  hashed<<<1, 256>>>(Data);
}

__global__ void counts(char *Data, size_t Count) {
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < Count;
       I += gridDim.x * blockDim.x)
    Data[I] = 0;
}
void launchCounts(char *Data, size_t Unknown) {
  counts<<<8, 128>>>(Data, Unknown);
  counts<<<8, 128>>>(Data, 1000000);
}

__global__ void counterStaysSmall(const int *Sizes, int *Out) {
  int Sum = 0;
  for (int I = 0; I < blockDim.x; I++) {
    if (I == 0 && blockIdx.x == 0)
      continue;
    Sum += Sizes[I + blockIdx.x * blockDim.x - 1];
    __syncthreads();
  }
  Out[threadIdx.x] = Sum;
}
void small(const int *Sizes, int *Out, int Blocks) { counterStaysSmall<<<Blocks, 64>>>(Sizes, Out); }
