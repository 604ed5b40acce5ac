// RUN: %check-rule cuda-not-a-symbol %s
#include "../Inputs/Host.h"

__constant__ float table[16];
__constant__ float grid[4][4];
__device__ int flag;
__device__ float *buffer;
float hostTable[16];

void addressOf(const float *h, int n) {
  cudaMemcpyToSymbol(&table, h, sizeof table); // finds // fixed: cudaMemcpyToSymbol(table, h
  // says: cudaMemcpyToSymbol needs the device variable itself, but '&table' is a pointer
  // remedy: pass the name of a __device__ or __constant__ variable, without '&'
  cudaMemcpyFromSymbol(&n, &flag, sizeof n);   // finds // fixed: (&n, flag, sizeof n)
}

void byName(const float *h) {
  cudaMemcpyToSymbol("table", h, sizeof table); // finds // fixed: cudaMemcpyToSymbol(table, h
  // says: cudaMemcpyToSymbol needs the device variable itself, but '"table"' is a string
  // remedy: pass the variable's name without quotes
}

void laterElement(const float *h) {
  CHECK(cudaMemcpyToSymbol(table[1], h, 4)); // finds
  // says: cudaMemcpyToSymbol needs the device variable itself, but 'table[1]' is a part of one
  // remedy: pass 'table' itself, and the offset in bytes as an argument of its own
}

void allocation(const float *h) {
  float *d = deviceArray<float>(16);
  cudaMemcpyToSymbol(d, h, 64); // finds
  // says: cudaMemcpyToSymbol needs the device variable itself, but 'd' is a host variable
  // remedy: pass the name of a __device__ or __constant__ variable
}

void hostVariable(const float *h) {
  cudaMemcpyToSymbol(hostTable, h, 64); // finds
}

void copyOfAddress(const float *h) {
  float *alias = table;
  cudaMemcpyToSymbol(alias, h, 64); // finds
}

void queries(void **address, size_t *size) {
  cudaGetSymbolAddress(address, &flag); // finds
  cudaGetSymbolSize(size, "flag");      // finds
}

template <class T> void setByValue(T symbol, T value) {
  cudaMemcpyToSymbol(symbol, &value, sizeof value); // finds
}
void throughTemplate() { setByValue(flag, 1); }

// Correct.

void bareNames(const float *h, cudaStream_t s) {
  cudaMemcpyToSymbol(table, h, sizeof table);
  cudaMemcpyToSymbol(table, h, 4, 4);
  cudaMemcpyToSymbolAsync(grid, h, 64, 0, cudaMemcpyHostToDevice, s);
}

// Each of these is the symbol's own address.
void sameAddress(const float *h) {
  cudaMemcpyToSymbol((const void *)&table, h, sizeof table);
  cudaMemcpyToSymbol(table[0], h, 4);
}

void pointerSymbol() {
  float *d = deviceArray<float>(16);
  cudaMemcpyToSymbol(buffer, &d, sizeof d);
}

template <class T> void setByReference(T &symbol, const T &value) {
  cudaMemcpyToSymbol(symbol, &value, sizeof value);
}
void referenceKeepsTheSymbol() { setByReference(flag, 1); }

void setOpaque(const void *symbol, const void *from, size_t bytes) {
  cudaMemcpyToSymbol(symbol, from, bytes);
}
void opaqueHandle(const float *h) { setOpaque(table, h, sizeof table); }

template <class T> __constant__ T perType[4];
void variableTemplate(const double *h) { cudaMemcpyToSymbol(perType<double>, h, 32); }
