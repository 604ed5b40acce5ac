// RUN: %check-rule cuda-grid-rounded-down %s

#include <cassert>
#include <cmath>

__global__ void guarded(float *Data, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    Data[I] = 0; // note: no loop
}
__global__ void bare(float *Data) {
  Data[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
__global__ void image(float *Data, int Width, int Height) {
  const int X = blockIdx.x * blockDim.x + threadIdx.x;
  const int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X >= Width || Y >= Height)
    return;
  Data[Y * Width + X] = 0;
}
__global__ void strided(float *Data, int Count) {
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I < Count;
       I += gridDim.x * blockDim.x)
    Data[I] = 0;
}

void faults(float *Data, int Count) {
  guarded<<<1000 / 256, 256>>>(Data, 1000);      // finds
  // says: '1000 / 256' rounds down, so the grid covers only 768 of 1000 elements
  // remedy: round up: (1000 + 256 - 1) / 256
  guarded<<<300 / 256, 256>>>(Data, 300);        // finds: only 256 of 300
  guarded<<<ceil(Count / 256), 256>>>(Data, Count); // finds
  // says: 'Count / 256' rounds down before ceil() sees it, so the grid misses the last, partial block
  // remedy: round up: (Count + 256 - 1) / 256
  image<<<dim3(64 / 16, 50 / 16), dim3(16, 16)>>>(Data, 64, 50); // finds: 48 of 50
  float *Own;
  cudaMalloc(&Own, 700 * sizeof(float));
  bare<<<700 / 128, 128>>>(Own); // finds: only 640 of 700
}

void correct(float *Data, int Count) {
  guarded<<<1024 / 256, 256>>>(Data, 1024);
  guarded<<<(1000 + 255) / 256, 256>>>(Data, 1000);
  guarded<<<1000 / 256 + 1, 256>>>(Data, 1000);
  guarded<<<ceil(Count / 256.0), 256>>>(Data, Count);
  guarded<<<Count / 256, 256>>>(Data, Count);
  strided<<<1000 / 256, 256>>>(Data, 1000);
}

void withTail(float *Data) {
  const int Count = 2100, Whole = Count / 256 * 256;
  guarded<<<Count / 256, 256>>>(Data, Count);
  guarded<<<1, 256>>>(Data + Whole, Count - Whole);
}
