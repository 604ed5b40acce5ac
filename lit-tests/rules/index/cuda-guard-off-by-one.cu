// RUN: %check-rule cuda-guard-off-by-one %s

__global__ void stays(float *Data, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I <= Count) // note: admits the bound
    Data[I] = 0;  // finds
    // says: thread 232 of block 3 writes Data[1000], past the 1000 floats of 'Known', because the guard is off by one
    // remedy: compare with '<' in 'I <= Count'
}
__global__ void leaves(float *Data, size_t Count) {
  const size_t I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I > Count)
    return;
  Data[I] = 0; // finds: with Unknown = 1, thread 1 writes Data[1]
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

#define GRID_INDEX (blockIdx.x * blockDim.x + threadIdx.x)
template <typename T> __global__ void scale(T *Data, int Count) {
  if (GRID_INDEX > Count)
    return;
  Data[GRID_INDEX] *= 2; // finds
  // says: the grid is sized for 'Count' elements, but 'GRID_INDEX > Count' lets index 'Count' reach an element of 'Data'
  // remedy: compare with '>=' in 'GRID_INDEX > Count'
}
struct Plane { float *Pixels; int Width, Height; };
__global__ void rows(Plane To) {
  const int X = GRID_INDEX, Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X < To.Width && Y <= To.Height)
    To.Pixels[Y * To.Width + X] = 0; // finds: the grid is sized
}
__global__ void anyBlock(float *Data, int Count) {
  if (GRID_INDEX <= Count)
    Data[GRID_INDEX] = 0; // finds: the grid is sized
}
__global__ void offsets(int *Starts, int Count) {
  if (GRID_INDEX <= Count)
    Starts[GRID_INDEX] = 0;
}
__global__ void fromOne(float *Data, int Count) {
  const int I = GRID_INDEX + 1;
  if (I <= Count)
    Data[I - 1] = 0;
}
__global__ void testedAgain(float *Data, const float *In, int Count) {
  const int I = GRID_INDEX;
  if (I > Count)
    return;
  const float Value = In[min(I, Count - 1)] + In[I % Count];
  if (I != Count)
    Data[I] = Value;
}
void unknownBuffers(float *Data, int *Starts, int Rows, int Columns, int Block) {
  const int Count = Rows * Columns;
  scale<<<(Count + 255) / 256, 256>>>(Data, Count);
  rows<<<dim3((Columns + 15) / 16, (Rows - 1) / 16 + 1), dim3(16, 16)>>>({Data, Columns, Rows});
  anyBlock<<<(Count + Block - 1) / Block, Block>>>(Data, Count);
  offsets<<<(Count + 256) / 256, 256>>>(Starts, Count);
  offsets<<<Count / 256 + 1, 256>>>(Starts, Count);
  offsets<<<(Count + 255) / 256, 256>>>(Starts, Count - 1);
  fromOne<<<(Count + 255) / 256, 256>>>(Data, Count);
  testedAgain<<<(Count + 255) / 256, 256>>>(Data, Data + Count, Count);
}
