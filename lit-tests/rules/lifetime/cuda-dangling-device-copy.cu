// RUN: %check-rule cuda-dangling-device-copy %s
#include "../Inputs/Host.h"

struct Table { float *values; };
__global__ void lookUp(const Table *table, float *out) { out[threadIdx.x] = table->values[threadIdx.x]; }

static Table *publish(float *values) {
  Table table{values};
  Table *d = deviceArray<Table>(1);
  CHECK(cudaMemcpy(d, &table, sizeof table, cudaMemcpyHostToDevice));
  return d;
}

void freedAfterPublishing(float *out) {
  float *values = deviceArray<float>(64);
  Table *d = publish(values);
  cudaFree(values);          // note
  lookUp<<<1, 64>>>(d, out); // finds
  // says: a pointer inside 'd' points to memory that was freed after the pointer was copied to the device
  // remedy: free the memory only after kernel 'lookUp' has run, or copy the new pointer to the device
}

struct Storage {
  float *values = deviceArray<float>(64);
  ~Storage() { cudaFree(values); }
};
static Table *build() {
  Storage storage;
  return publish(storage.values);
}
void ownerWentOutOfScope(float *out) {
  lookUp<<<1, 64>>>(build(), out); // finds
}

__global__ void firstRow(float **rows) { rows[0][threadIdx.x] = 0; }
void rowReallocated() {
  float *row = deviceArray<float>(64);
  float **rows = deviceArray<float *>(1);
  cudaMemcpy(rows, &row, sizeof row, cudaMemcpyHostToDevice);
  cudaFree(row);
  row = deviceArray<float>(128);
  firstRow<<<1, 64>>>(rows); // finds
}

__device__ float *current;
__global__ void useCurrent() { current[threadIdx.x] = 0; }
void throughSymbol() {
  float *d = deviceArray<float>(64);
  cudaMemcpyToSymbol(current, &d, sizeof d);
  cudaFree(d);
  useCurrent<<<1, 64>>>(); // finds
  // says: 'current[threadIdx.x]' points to memory that was freed after the pointer was copied to the device
  // remedy: free the memory only after kernel 'useCurrent' has run, or copy the new pointer to the device
}

// Correct.

void freedAfterUse(float *out) {
  float *values = deviceArray<float>(64);
  Table *d = publish(values);
  lookUp<<<1, 64>>>(d, out);
  cudaFree(values);
  cudaFree(d);
}

void publishedAgain(float *out) {
  Table table{deviceArray<float>(64)};
  Table *d = publish(table.values);
  cudaFree(table.values);
  table.values = deviceArray<float>(128);
  cudaMemcpy(d, &table, sizeof table, cudaMemcpyHostToDevice);
  lookUp<<<1, 64>>>(d, out);
}

__global__ void repoint(Table *table, float *values) { table->values = values; }
void mendedOnTheDevice(float *fresh, float *out) {
  float *values = deviceArray<float>(64);
  Table *d = publish(values);
  cudaFree(values);
  repoint<<<1, 1>>>(d, fresh);
  lookUp<<<1, 64>>>(d, out);
}
