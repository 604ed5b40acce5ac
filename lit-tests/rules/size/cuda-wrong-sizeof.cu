// RUN: %check-rule cuda-wrong-sizeof %s
#include "../Inputs/Host.h"

void ofThePointer(const float *h) {
  float *d = deviceArray<float>(64);
  cudaMemcpy(d, h, sizeof(h), cudaMemcpyHostToDevice); // finds
  // says: 'sizeof(h)' is measured in 'const float *', but 'd' holds 'float'
  // remedy: multiply the number of elements by sizeof(float)
}

void decayedParameter(float h[64], const float *d) {
  CHECK(cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost)); // finds
}

struct Particle { float position[3], velocity[3]; };
void structByPointerSize(Particle **out) {
  Particle *d;
  cudaMalloc(&d, sizeof(d)); // finds
  // says: 'sizeof(d)' is measured in 'Particle *', but 'd' holds 'Particle'
  // remedy: multiply the number of elements by sizeof(Particle)
  *out = d;
}

void smallerType(double **out, int n) {
  cudaMalloc((void **)out, n * sizeof(float)); // finds
  // says: 'n * sizeof(float)' is measured in 'float', but the buffer holds 'double'
  // remedy: multiply the number of elements by sizeof(double)
}

void tableByElement(float ***out, int rows) {
  float **table;
  cudaMalloc(&table, rows * sizeof(float)); // finds
  // says: 'rows * sizeof(float)' is measured in 'float', but 'table' holds 'float *'
  // remedy: multiply the number of elements by sizeof(float *)
  *out = table;
}

template <class T> void upload(T *d, const T *h, int n) {
  cudaMemcpy(d, h, n * sizeof(float), cudaMemcpyHostToDevice); // finds
}
void templateKeptFloat(const double *h, int n) { upload(deviceArray<double>(n), h, n); }

// Correct.

void rightOperand(float *d, Particle *p, const Particle *h) {
  float array[64] = {};
  cudaMemcpy(d, array, sizeof array, cudaMemcpyHostToDevice);
  cudaMemcpy(p, h, sizeof *h, cudaMemcpyHostToDevice);
}

void thePointerIsTheData(float **slot, float *d, float ***table) {
  cudaMemcpy(slot, &d, sizeof(d), cudaMemcpyHostToDevice);
  cudaMalloc(table, 8 * sizeof(d));
}

void countedInComponents(float4 **vectors, Particle **particles, double2 **pairs, int n) {
  cudaMalloc(vectors, 4 * n * sizeof(float));
  cudaMalloc(particles, n * 6 * sizeof(float));
  cudaMalloc(pairs, sizeof(double) * n * 2);
}

void sameOrLargerType(unsigned **a, char **raw, float **roomy, int n) {
  cudaMalloc(a, n * sizeof(int));
  cudaMalloc(raw, n * sizeof(double));
  cudaMalloc(roomy, n * sizeof(float4));
}

struct Header { int count; float values[64]; };
void firstFieldOnly(Header *d, int n) { cudaMemcpy(d, &n, sizeof(int), cudaMemcpyHostToDevice); }

void halvesBehindAFloatPointer(float **halves, size_t n) { cudaMalloc(halves, n * sizeof(short)); }
