// RUN: %check-rule cuda-index-past-array %s

__constant__ float Weights[16];

template <int Size> __global__ void staged(float *Data, int Count) {
  __shared__ float Tile[Size]; // note: declared here
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    Tile[threadIdx.x] = Data[I]; // finds
    // says: thread 128 writes Tile[128], past the 128 floats of 'Tile'
    // remedy: keep 'threadIdx.x' below 128, or make 'Tile' larger
}
__global__ void square(float *Data) {
  __shared__ float Tile[16][16];
  Tile[threadIdx.y][threadIdx.x] = 0; // finds
  // says: thread (16, 15) writes Tile[16][0], past the end of 'Tile', which is a 'float[16][16]'
  // remedy: keep the access within 'Tile', or make 'Tile' larger
}
__global__ void halo(float *Data) {
  __shared__ float Tile[256];
  Data[threadIdx.x] = Tile[int(threadIdx.x) - 1]; // finds
  // says: thread 0 reads Tile[-1], before the start of 'Tile'
  // remedy: skip the access when 'int(threadIdx.x) - 1' is below 0
}
__global__ void others(float *Data) {
  float Own[8];
  Own[threadIdx.x] = 0;                     // finds: 'Own'
  Data[threadIdx.x] = Weights[threadIdx.x]; // finds: 'Weights'
}
__global__ void correct(float *Data, int Count) {
  __shared__ float Tile[32];
  if (threadIdx.x < 32)
    Tile[threadIdx.x] = 0;
  if (threadIdx.x < Count)
    Tile[threadIdx.x] = 0;
  Tile[threadIdx.x / 32] = Tile[threadIdx.x % 32];
  for (int I = 0; I < Count; ++I)
    Data[I] = Tile[I * 32];
}
__global__ void neverLaunched(float *Data) {
  __shared__ float Tile[16];
  Tile[threadIdx.x] = Data[threadIdx.x];
  Data[threadIdx.x] = Tile[blockDim.x - 1];
}

void launches(float *Data, int Unknown) {
  staged<128><<<4, 256>>>(Data, Unknown);
  square<<<1, dim3(32, 32)>>>(Data);
  halo<<<1, 256>>>(Data);
  others<<<1, 32>>>(Data);
  correct<<<1, 256>>>(Data, Unknown);
}

__global__ void toSentinel(float *Data) {
  int I = 0;
  while (Weights[I] < Data[0])
    ++I;
  Data[1] = I;
}

// The host picks an instantiation that has room for the longest row.
template <int Room> __global__ void rowPerBlock(const int *Lengths, int *Data) {
  __shared__ int Row[Room];
  const int Length = Lengths[blockIdx.x];
  for (int I = threadIdx.x; I < Length; I += 32)
    Row[I] = Data[I];
  if (2 * threadIdx.x < Length)
    Row[2 * threadIdx.x] = 0;
}
__global__ void chunkPerBlock(int *Data, int Chunk) {
  __shared__ int Row[32];
  const int Begin = blockIdx.x * Chunk;
  for (int I = Begin + threadIdx.x; I < Begin + Chunk; I += 32)
    Row[I - Begin] = Data[I];
}
void boundsFromData(const int *Lengths, int *Data, int Rows, int Chunk) {
  rowPerBlock<32><<<Rows, 32>>>(Lengths, Data);
  chunkPerBlock<<<Rows, 32>>>(Data, Chunk);
}
