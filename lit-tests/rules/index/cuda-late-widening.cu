// RUN: %check-rule cuda-late-widening %s

#define GLOBAL_ID (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void late(float *Data, int Row, int Width) {
  const size_t Start = Row * Width; // finds // fixed: static_cast<long long>(Row) * Width
  // says: 'Row * Width' is computed in 32 bits and widened only afterwards, so it can overflow
  // remedy: cast 'Row' to a 64-bit type before multiplying
  const size_t Id = GLOBAL_ID;      // finds // fixed: Id = GLOBAL_ID;
  Data[Start + Id] = 0;
}
__global__ void correct(float *Data, int Row, int Width) {
  Data[size_t(Row) * Width] = 0;
  Data[Row * Width] = 0;
}
__global__ void bounded(float *Data) {
  const size_t Id = GLOBAL_ID;
  Data[Id] = 0;
}

void launch(float *Data) { bounded<<<1000, 256>>>(Data); }
