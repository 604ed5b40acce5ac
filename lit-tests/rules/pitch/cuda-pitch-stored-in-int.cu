// RUN: %check-rule cuda-pitch-stored-in-int %s
#include "../Inputs/Host.h"

void localInt(float **d) {
  int pitch;
  cudaMallocPitch(d, (size_t *)&pitch, 200, 50); // finds
  // says: cudaMallocPitch stores the pitch as a size_t, but '&pitch' points to a narrower 'int'
  // remedy: declare 'pitch' as size_t
}

struct Image {
  float *data;
  unsigned stride, height;
  void allocate() {
    CHECK(cudaMallocPitch(&data, reinterpret_cast<size_t *>(&stride), 200, height)); // finds
  }
};

static void allocate(float **d, size_t *pitch) {
  cudaMallocPitch(d, pitch, 200, 50); // finds
  // says: cudaMallocPitch stores the pitch as a size_t, but 'pitch' points to a narrower 'int'
  // remedy: declare the pitch as size_t
}
void throughHelper(float **d) {
  int pitch;
  allocate(d, (size_t *)&pitch);
}

void intPointerParameter(float **d, int *pitch) {
  cudaMallocPitch(d, (size_t *)pitch, 200, 50); // finds
}

// Correct.

int narrowedAfterwards(float **d) {
  size_t pitch;
  cudaMallocPitch(d, (size_t *)&pitch, 200, 50);
  return (int)pitch;
}

void sameWidth(float **d) {
  long long pitch;
  cudaMallocPitch(d, (size_t *)&pitch, 200, 50);
}

void untyped(float **d, void *pitch) { cudaMallocPitch(d, (size_t *)pitch, 200, 50); }
