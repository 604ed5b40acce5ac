// RUN: %check-rule cuda-index-past-buffer %s

__global__ void bare(float *Data) {
  Data[blockIdx.x * blockDim.x + threadIdx.x] = 0; // finds
  // says: thread 232 of block 3 writes Data[1000], past the 1000 floats of 'A'
  // remedy: keep 'blockIdx.x * blockDim.x + threadIdx.x' below 1000, or allocate more
}
__global__ void stencil(const float *In, float *Out, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    Out[I] = In[I - 1]; // finds
    // says: thread 0 reads In[-1], before the start of 'A'
    // remedy: skip the access when 'I - 1' is below 0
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
    // says: thread (0, 9) of block (0, 1) writes Pixels[1000], past the 1000 floats of '{A, 40, 25}'
    // remedy: keep the access within 'Pixels', or allocate more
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
  Data[blockIdx.x * blockDim.x + threadIdx.x] = 0; // finds
  // says: with Unknown = 1, thread 1 writes Data[1], past the 1 float of 'Sized'
  // remedy: keep 'blockIdx.x * blockDim.x + threadIdx.x' below the number of elements, or allocate more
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

// The words name the bound, count from where the argument points, and cover a
// vector that begins inside.

__global__ void unguarded(float *Out, int Width) {
  const int X = blockIdx.x * blockDim.x + threadIdx.x;
  Out[X] = Width; // finds
  // says: with Width = 1, thread 1 writes Out[1], past the 1 float of 'Image'
  // remedy: keep 'X' below 'Width', or allocate more
}

__global__ void shifted(double *Out) {
  Out[threadIdx.x] = 0; // finds
  // says: thread 28 writes Out[28], past the 28 doubles left at 'Rows + 4'
  // remedy: keep 'threadIdx.x' below 28, or allocate more
}

__global__ void vectors(float *Out) {
  reinterpret_cast<float4 *>(Out)[threadIdx.x] = {}; // finds
  // says: thread 7 writes 4 floats at Out[28], past the 30 floats of 'Odd'
  // remedy: keep the access within 'Out', or allocate more
}

__global__ void moved(float *Out) {
  Out += 8;
  Out[threadIdx.x] = 0; // finds
  // remedy: keep the access within 'Out', or allocate more
}

void worded(int Width) {
  float *Image, *Odd;
  double *Rows;
  cudaMalloc(&Image, Width * sizeof(float));
  cudaMalloc(&Rows, 32 * sizeof(double));
  cudaMalloc(&Odd, 30 * sizeof(float));
  unguarded<<<(Width + 255) / 256, 256>>>(Image, Width);
  shifted<<<1, 32>>>(Rows + 4);
  vectors<<<1, 8>>>(Odd);
  moved<<<1, 30>>>(Odd);
}
