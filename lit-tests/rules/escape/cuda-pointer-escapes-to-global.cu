// RUN: %check-rule cuda-pointer-escapes-to-global %s
#include "../Inputs/Host.h"

__device__ float *published;
__global__ void publishShared() {
  __shared__ float tile[32];
  tile[threadIdx.x] = 1;
  published = tile; // finds
  // says: a pointer to 'tile' is kept past the end of its kernel
  // remedy: keep 'tile' in global memory: from malloc or new on the device, or from cudaMalloc
}
__global__ void readPublished(float *out) { out[threadIdx.x] = published[threadIdx.x]; }
void throughVariable(float *out) {
  publishShared<<<1, 32>>>();
  readPublished<<<1, 32>>>(out);
}

struct Node { int *value; };
__device__ void attach(Node *node, int *value) {
  node->value = value; // finds
}
__global__ void build(Node *node) {
  int local = 7;
  attach(node, &local);
}
__global__ void visit(const Node *node, int *out) { *out = *node->value; }
void throughGlobalMemory(int *out) {
  Node *node = deviceArray<Node>(1);
  build<<<1, 1>>>(node);
  visit<<<1, 1>>>(node, out);
}

// Correct.

__device__ float *onHeap;
__global__ void publishHeap() { onHeap = new float[32]; }
__global__ void readHeap(float *out) { out[threadIdx.x] = onHeap[threadIdx.x]; }
void deviceHeap(float *out) {
  publishHeap<<<1, 1>>>();
  readHeap<<<1, 32>>>(out);
}

__device__ float *withinKernel;
__global__ void usedOnlyHere(float *out) {
  __shared__ float tile[32];
  withinKernel = tile;
  __syncthreads();
  out[threadIdx.x] = withinKernel[threadIdx.x];
}
void sameKernel(float *out) { usedOnlyHere<<<1, 32>>>(out); }

__device__ void point(Node *node, int *value) { node->value = value; }
__global__ void localHolder(int *out) {
  int local = 7;
  Node node;
  point(&node, &local);
  *out = *node.value;
}

__device__ float first;
__global__ void valueOnly() {
  __shared__ float tile[32];
  tile[0] = 1;
  first = tile[0];
}
