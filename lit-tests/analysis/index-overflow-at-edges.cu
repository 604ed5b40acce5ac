// RUN: %check-rule cuda-index-overflow %s --edge-inputs
// The grid covers one row, so its size does not tell how far the index goes.

__global__ void narrow(float *Matrix, int Row, int Columns) {
  const int Column = blockIdx.x * blockDim.x + threadIdx.x;
  const int Index = Row * Columns + Column;
  if (Column < Columns)
    Matrix[Index] = 0; // finds: Row = 46341
}
void clearRow(float *Matrix, int Row, int Columns) {
  narrow<<<(Columns - 1) / 256 + 1, 256>>>(Matrix, Row, Columns);
}

__global__ void wide(float *Matrix, int Row, int Columns) {
  const int Column = blockIdx.x * blockDim.x + threadIdx.x;
  if (Column < Columns)
    Matrix[size_t(Row) * Columns + Column] = 0;
}
void clearWideRow(float *Matrix, int Row, int Columns) {
  wide<<<(Columns - 1) / 256 + 1, 256>>>(Matrix, Row, Columns);
}

__global__ void limited(float *Matrix, int Row, int Columns) {
  const int Column = blockIdx.x * blockDim.x + threadIdx.x;
  if (Column < Columns)
    Matrix[Row * Columns + Column] = 0;
}
void clearEarlyRow(float *Matrix, int Row, int Columns) {
  if (Row < 100 && Columns < 100000)
    limited<<<(Columns - 1) / 256 + 1, 256>>>(Matrix, Row, Columns);
}
