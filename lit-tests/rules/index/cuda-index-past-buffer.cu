// RUN: %check-rule cuda-index-past-buffer %s

__global__ void bare(float *Data) {
  Data[blockIdx.x * blockDim.x + threadIdx.x] = 0; // finds: thread 232 of block 3 writes Data[1000]
}
__global__ void stencil(const float *In, float *Out, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    Out[I] = In[I - 1]; // finds: before the start
}
struct Image {
  float *Pixels;
  int Width, Height;
};
__global__ void onlyColumns(Image To) {
  const int X = blockIdx.x * blockDim.x + threadIdx.x;
  const int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X < To.Width)
    To.Pixels[Y * To.Width + X] = 0; // finds
}
__global__ void guarded(float *Data, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    Data[I] = 0;
}
__global__ void clamped(float *Out, const float *In, int Count) {
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < Count;
       I += gridDim.x * blockDim.x)
    Out[I] = In[min(I + 1, Count - 1)] + (I > 0 ? In[I - 1] : 0);
}
__global__ void exact(float *Data) {
  Data[blockIdx.x * blockDim.x + threadIdx.x] = 0; // finds: with Unknown = 1
}

void launches(int Unknown) {
  float *A, *B, *Sized;
  cudaMalloc(&A, 1000 * sizeof(float)); // note: allocated here
  cudaMalloc(&B, 1000 * sizeof(float));
  cudaMalloc(&Sized, Unknown * sizeof(float));
  bare<<<4, 256>>>(A); // note: 4 blocks of 256 threads
  stencil<<<4, 256>>>(A, B, 1000);
  onlyColumns<<<dim3(3, 2), dim3(16, 16)>>>({A, 40, 25});
  guarded<<<4, 256>>>(A, 1000);
  guarded<<<4, 256>>>(A, Unknown);
  clamped<<<2, 64>>>(A, B, 1000);
  exact<<<4, 250>>>(A);
  exact<<<(Unknown + 255) / 256, 256>>>(Sized);
}

__global__ void differences(const float *In, float *Out, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    Out[I] = In[I + 1] - In[I]; // finds: with Count = 1, thread 0 reads In[1]
}
__global__ void inWholeTiles(float *Data, int Count) {
  const int I = (blockIdx.x * blockDim.x + threadIdx.x) * 64;
  if (I < Count)
    Data[I + 63] = 0; // finds: with Count = 1, thread 0 writes Data[63]
}
void anySize(int Count) {
  float *In, *Out;
  cudaMalloc(&In, Count * sizeof(float));
  cudaMalloc(&Out, Count * sizeof(float));
  differences<<<(Count + 127) / 128, 128>>>(In, Out, Count);
  inWholeTiles<<<(Count + 127) / 128, 128>>>(Out, Count);
}
