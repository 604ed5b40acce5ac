// RUN: %exits 1 %cuda-lint %s 2>&1 | FileCheck %s

template <int Stride> struct Tile {
  template <int Step> static __device__ int down(int at) { return at + Step * Stride; }
  template <int Step> __device__ int right(int at) const { return at + Step; }
};

// nvcc needs no 'template' before the members' names.
template <int Stride> __global__ void kernel() {
  __shared__ int cells[8];
  Tile<Stride> tile;
  constexpr int Two = 2, One = 1;
  int at = 0;
  at = tile.down<Two>(at);
  at = tile.right<One>(at);
  // CHECK: :[[@LINE+1]]:{{.*}}cells[9]{{.*}}[cuda-index-past-array]
  cells[tile.right<0>(at)] = 0;
}

// CHECK: 1 finding in 1 file{{$}}
void run() { kernel<4><<<1, 1>>>(); }
