// RUN: %check-rule cuda-device-memory-on-host %s
#include "../Inputs/Host.h"
#include <algorithm>
#include <vector>

float read() {
  float *d;
  cudaMalloc(&d, 256); // note
  produce<<<1, 64>>>(d, 64);
  cudaDeviceSynchronize();
  return d[0]; // finds
  // says: host code reads device memory through 'd[0]'
  // remedy: copy it to the host first with cudaMemcpy, or allocate 'd' with cudaMallocManaged
}

static void initialise(int *values, int n) {
  for (int i = 0; i < n; ++i)
    values[i] = i; // finds
    // says: host code writes device memory through 'values[i]'
    // remedy: write a host copy and upload it with cudaMemcpy, or allocate it with cudaMallocManaged
}
void wrongBufferToHelper(int n) { initialise(deviceArray<int>(n), n); }

void libraryCalls(const char *text, FILE *file) {
  memcpy(deviceArray<char>(64), text, 64);        // finds
  // says: memcpy, on the host, writes device memory through 'deviceArray<char>(64)'
  // remedy: write a host copy and upload it with cudaMemcpy, or allocate it with cudaMallocManaged
  memset(deviceArray<char>(64), 0, 64);           // finds
  // says: memset, on the host, writes device memory through 'deviceArray<char>(64)'
  // remedy: write a host copy and upload it with cudaMemcpy, or allocate it with cudaMallocManaged
  printf("%s\n", deviceArray<char>(64));          // finds
  // says: printf, on the host, reads device memory through 'deviceArray<char>(64)'
  // remedy: copy it to the host first with cudaMemcpy, or allocate it with cudaMallocManaged
  fwrite(deviceArray<float>(64), 4, 64, file);    // finds
  // says: fwrite, on the host, reads device memory through 'deviceArray<float>(64)'
  // remedy: copy it to the host first with cudaMemcpy, or allocate it with cudaMallocManaged
}

void standardAlgorithm(const std::vector<float> &h) {
  std::copy(h.begin(), h.end(), deviceArray<float>(h.size())); // finds
}

struct Mesh {
  float *vertices;
  int count;
};
void fieldOfDeviceStruct() {
  Mesh *mesh = deviceArray<Mesh>(1);
  CHECK(cudaMalloc(&mesh->vertices, 256)); // finds
  // says: cudaMalloc, on the host, writes device memory through '&mesh->vertices'
  // remedy: write a host copy and upload it with cudaMemcpy, or allocate it with cudaMallocManaged
}

void rowOfDeviceTable(const float *h) {
  float **rows = deviceArray<float *>(4);
  cudaMemcpy(rows[0], h, 64, cudaMemcpyHostToDevice); // finds
  // says: host code reads device memory through 'rows[0]'
  // remedy: copy it to the host first with cudaMemcpy, or allocate it with cudaMallocManaged
}

float pointerCameBackInStruct() {
  Mesh mesh{deviceArray<float>(64), 64}, back;
  Mesh *d = deviceArray<Mesh>(1);
  cudaMemcpy(d, &mesh, sizeof mesh, cudaMemcpyHostToDevice);
  cudaMemcpy(&back, d, sizeof back, cudaMemcpyDeviceToHost);
  return back.vertices[0]; // finds
}

// Correct.

void addressesOnly(int n) {
  Mesh *mesh = deviceArray<Mesh>(2);
  cudaMemcpy(&mesh[1].count, &n, sizeof mesh->count, cudaMemcpyHostToDevice);
  printf("%p\n", (void *)&mesh->vertices);
  Mesh &second = mesh[1];
  cudaMemset(&second, 0, sizeof second);
}

struct Inline { float values[8]; };
void arrayMemberDecays() { produce<<<1, 8>>>(deviceArray<Inline>(1)->values, 8); }

void visibleToTheHost() {
  managedArray<float>(1)[0] = 1;
  pinnedArray<float>(1)[0] = 1;
}

void hostTableOfDevicePointers() {
  float **rows = new float *[4];
  for (int i = 0; i < 4; ++i)
    cudaMalloc(&rows[i], 64);
  produce<<<1, 16>>>(rows[0], 16);
}

void sameFlagChooses(bool onDevice) {
  float *p = onDevice ? deviceArray<float>(64) : new float[64];
  if (onDevice)
    cudaMemset(p, 0, 256);
  else
    p[0] = 0;
}

void replacedElsewhere() {
  float *p = deviceArray<float>(64);
  touchElsewhere(&p);
  p[0] = 0;
}
