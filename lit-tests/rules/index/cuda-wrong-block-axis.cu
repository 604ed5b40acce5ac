// RUN: %check-rule cuda-wrong-block-axis %s

__global__ void gaps(float *Data) {
  const int Row = blockIdx.y * blockDim.x + threadIdx.y; // finds
  // says: blockIdx.y is scaled by blockDim.x, which is 32, but threadIdx.y takes 8 values, so blocks leave gaps
  // remedy: multiply blockIdx.y by blockDim.y
  Data[Row * 32 + threadIdx.x] = 0;
}
__global__ void overlaps(float *Data) {
  Data[threadIdx.x + blockDim.y * blockIdx.x] = 0; // finds
  // says: blockIdx.x is scaled by blockDim.y, which is 8, but threadIdx.x takes 32 values, so blocks overlap
  // remedy: multiply blockIdx.x by blockDim.x
}
__global__ void squareBlock(float *Data) {
  Data[blockIdx.y * blockDim.x + threadIdx.y] = 0;
}
__global__ void correct(float *Data) {
  Data[blockIdx.x * blockDim.y + threadIdx.y] = 0;
  Data[blockIdx.x * blockDim.x * blockDim.y + threadIdx.y * blockDim.x + threadIdx.x] = 0;
}
__global__ void passes(float *Data) {
  const int Row = blockIdx.y * blockDim.x + threadIdx.y;
  for (int Pass = 0; Pass < blockDim.x; Pass += blockDim.y)
    Data[(Row + Pass) * 32 + threadIdx.x] = 0;
}

void launches(float *Data) {
  const dim3 Grid(4, 4), Block(32, 8);
  gaps<<<Grid, Block>>>(Data);
  overlaps<<<Grid, Block>>>(Data);
  squareBlock<<<Grid, dim3(16, 16)>>>(Data);
  squareBlock<<<4, Block>>>(Data);
  correct<<<Grid, Block>>>(Data);
  passes<<<Grid, Block>>>(Data);
}

__global__ void fetchesItsEdge(float *Image, float *Edge, int Width) {
  const int Top = blockIdx.y * blockDim.y;
  Image[(Top + threadIdx.y) * Width + blockIdx.x * blockDim.x + threadIdx.x] = 0;
  if (threadIdx.y == 0 && blockIdx.x == 0) {
    const int Row = Top + threadIdx.x;
    if (threadIdx.x < blockDim.y)
      Edge[Row] = 0;
  }
}
void edges(float *Image, float *Edge) { fetchesItsEdge<<<dim3(4, 4), dim3(32, 6)>>>(Image, Edge, 128); }

// The first row of threads writes one result for each row.
__global__ void gathersRows(float *Out) {
  __shared__ float Sums[8];
  if (threadIdx.x == 0)
    Sums[threadIdx.y] = 1;
  __syncthreads();
  const int Row = blockIdx.x * blockDim.y + threadIdx.x;
  if (threadIdx.y == 0 && threadIdx.x < blockDim.y)
    Out[Row] = Sums[threadIdx.x];
}
void gather(float *Out) { gathersRows<<<4, dim3(32, 8)>>>(Out); }
