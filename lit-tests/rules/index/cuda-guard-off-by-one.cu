// RUN: %check-rule cuda-guard-off-by-one %s

__global__ void stays(float *Data, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I <= Count) // note: admits the bound
    Data[I] = 0;  // finds: writes Data[1000]
}
__global__ void leaves(float *Data, size_t Count) {
  const size_t I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I > Count)
    return;
  Data[I] = 0; // finds: for example
}
__global__ void loops(float *Data, int Count) {
  for (int I = blockIdx.x * blockDim.x + threadIdx.x; I <= Count;
       I += gridDim.x * blockDim.x)
    Data[I] = 0; // finds: Data[1000]
}
__global__ void column(float *Data, int Width, int Height) {
  const int X = blockIdx.x * blockDim.x + threadIdx.x;
  const int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X <= Width && Y < Height)
    Data[Y * Width + X] = 0; // finds
}
__global__ void local(float *Data) {
  float Own[100];
  for (int I = 0; I <= 100; ++I)
    Own[I] = Data[I]; // finds: Own[100]
}
__global__ void inclusive(float *Data, int Last) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I <= Last)
    Data[I] = 0;
}

void launches(int Unknown) {
  float *Known, *Sized, *Roomy;
  cudaMalloc(&Known, 1000 * sizeof(float));
  cudaMalloc(&Sized, Unknown * sizeof(float));
  cudaMalloc(&Roomy, (Unknown + 1) * sizeof(float));
  stays<<<64, 256>>>(Known, 1000);
  leaves<<<(Unknown + 255) / 256, 256>>>(Sized, Unknown);
  loops<<<2, 32>>>(Known, 1000);
  column<<<dim3(3, 2), dim3(16, 16)>>>(Known, 40, 25);
  inclusive<<<4, 256>>>(Known, 999);
  inclusive<<<4, 250>>>(Known, 1000);
  inclusive<<<(Unknown + 256) / 256, 256>>>(Roomy, Unknown);
}
