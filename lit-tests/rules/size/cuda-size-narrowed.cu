// RUN: %check-rule cuda-size-narrowed %s --edge-inputs
#include <cstdint>

__global__ void wide(int64_t) {}
__global__ void slim(int) {}

template <class Index> void through(Index stride) { wide<<<1, 1>>>(stride); } // finds
// says: 'stride' does not fit in the 32 bits that it was converted to
// remedy: keep it in a 64-bit type from that conversion to the kernel's parameter
void certain() {
  int64_t rows = 1 << 20, width = 3000;
  through<int>(rows * width); // note: it is converted to 32 bits here
  slim<<<1, 1>>>(rows * width); // finds
  wide<<<1, 1>>>(rows * width);
  slim<<<1, 1>>>(rows);
  slim<<<1, 1>>>(int(rows * width));
  uint64_t seed = 0x2e3779b97f4a7c15;
  slim<<<1, 1>>>(seed);
}

struct Shape {
  int count;
};
#define RUN(shape) wide<<<1, 1>>>((shape).count)
void large(int64_t count) {
  Shape shape;
  shape.count = count;
  RUN(shape); // finds: with count =
  slim<<<1, 1>>>(count);
}

void checked(int64_t count) {
  if (count > INT32_MAX)
    return;
  int few = count;
  wide<<<1, 1>>>(few);
}
