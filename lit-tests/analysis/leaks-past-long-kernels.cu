// RUN: %check-rule cuda-resource-leak %s
// The host follows a kernel only so far. It must not then take the kernel to
// have kept a pointer for which it has no room.

template <int Depth> __device__ float work(float X) {
  if constexpr (Depth == 0)
    return X + 1;
  else
    return work<Depth - 1>(work<Depth - 1>(X));
}

__global__ void computes(float *Data, const int *Counts) { Data[0] = work<11>(Counts[0]); }
void leaks(const int *Counts) {
  float *Data;
  cudaMalloc(&Data, 256); // finds
  computes<<<1, 1>>>(Data, Counts);
}
void releases(const int *Counts) {
  float *Data;
  cudaMalloc(&Data, 256);
  computes<<<1, 1>>>(Data, Counts);
  cudaFree(Data);
}

struct Table {
  float *Rows[4];
};
__device__ float *Kept;
__global__ void keepsInTable(float *Data, Table *Into) {
  Data[0] = work<11>(0);
  Into->Rows[0] = Data;
}
__global__ void keepsInGlobal(float *Data) {
  Data[0] = work<11>(0);
  Kept = Data;
}
void handsOver(Table *Into) {
  float *First, *Second;
  cudaMalloc(&First, 256);
  cudaMalloc(&Second, 256);
  keepsInTable<<<1, 1>>>(First, Into);
  keepsInGlobal<<<1, 1>>>(Second);
}
