// RUN: %check-rule cuda-block-too-large %s

__global__ void work() {}
__global__ void __launch_bounds__(128) bounded() {} // note: declared here
template <int N> __global__ void __launch_bounds__(N) templated() {}

struct Tile {
  int Rows, Columns;
};
#define START(Kernel, Block) Kernel<<<1, Block>>>()

static void start(const Tile &Shape) {
  work<<<1, dim3(Shape.Columns, Shape.Rows)>>>(); // finds
  // says: the block has 2048 threads, but at most 1024 are allowed, so the launch fails
  // remedy: limit 'dim3(Shape.Columns, Shape.Rows)' to 1024 threads, and cover the rest with more blocks or a loop
}

void faults(int Unknown) {
  work<<<1, 1025>>>();                   // finds
  // says: the block has 1025 threads, but at most 1024 are allowed, so the launch fails
  // remedy: limit the block to 1024 threads, and cover the rest with more blocks or a loop
  work<<<1, dim3(1, 1, 128)>>>();        // finds
  // says: the block has 128 threads along z, but at most 64 are allowed, so the launch fails
  // remedy: limit 'dim3(1, 1, 128)' to 64 threads along z, and cover the rest with more blocks or a loop
  work<<<1, dim3(64, 32, Unknown)>>>();  // finds
  bounded<<<1, 256>>>();                 // finds
  // says: the block has 256 threads, but the kernel's __launch_bounds__ allow 128, so the launch fails
  // remedy: limit the block to 128 threads, and cover the rest with more blocks or a loop
  templated<64><<<1, dim3(16, 16)>>>();  // finds
  // says: the block has 256 threads, but the kernel's __launch_bounds__ allow 64, so the launch fails
  // remedy: limit 'dim3(16, 16)' to 64 threads, and cover the rest with more blocks or a loop
  START(work, 4096);                     // finds
  start({32, 64});                       // note: 'start' is called here
  cudaLaunchKernel((void *)work, 1, 2000, nullptr); // finds
  cudaLaunchConfig_t Config = {};
  Config.gridDim = 1;
  Config.blockDim = 2048;
  cudaLaunchKernelEx(&Config, work); // finds
}

void correct(int Unknown) {
  work<<<2048, 1024>>>();
  work<<<1, dim3(4, 4, 64)>>>();
  work<<<1, Unknown>>>();
  bounded<<<1, 128>>>();
  const int Wanted = 4096;
  work<<<1, Wanted < 1024 ? Wanted : 1024>>>();
  if (Wanted <= 1024)
    work<<<1, Wanted>>>();
}
