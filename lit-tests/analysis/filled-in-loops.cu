// RUN: %check-rule cuda-pointer-never-allocated %s
#include "../rules/Inputs/Host.h"

int countElsewhere();

struct Tile {
  float *data = nullptr;
  void clear() {
    if (data)
      cudaFree(data);
  }
};
void constructed() {
  const int count = countElsewhere();
  Tile *tiles = new Tile[count];
  for (int i = 0; i < count; ++i)
    tiles[i].clear();
}

void leftByBreak() {
  const int count = countElsewhere();
  float **rows = new float *[count];
  for (int i = 0;; ++i) {
    if (i >= count)
      break;
    rows[i] = nullptr;
  }
  if (count > 3)
    cudaFree(rows[3]);
}

void neverFilled() {
  const int count = countElsewhere();
  float **rows = new float *[count];
  for (int i = 0; i < count; ++i)
    cudaFree(rows[i]); // finds
}

struct Settings {
  int groups;
  float *seeds;
};
__constant__ Settings settings;
__global__ void seed() {
  if (blockIdx.x % settings.groups == 0)
    settings.seeds[blockIdx.x] = 1;
}
void fieldNeverSet(float share) {
  Settings own;
  own.groups = share * 100;
  cudaMemcpyToSymbol(settings, &own, sizeof own);
  seed<<<64, 1>>>(); // finds
}

void countIsNotFollowed() {
  Tile *tiles = new Tile[countElsewhere()];
  tiles[0].clear();
}
