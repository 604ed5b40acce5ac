// RUN: %check-rule cuda-grid-too-large %s

__global__ void work() {}

template <typename Count> void perRow(Count Rows) {
  work<<<dim3(1, Rows), 32>>>(); // finds
  // says: the grid has 70000 blocks along y, but at most 65535 are allowed, so the launch fails
  // remedy: put this dimension on x, or limit the grid to 65535 blocks along y and loop in the kernel
}

void faults() {
  perRow(70000);                      // note: is called here
  work<<<dim3(1, 1, 65536), 32>>>();  // finds
  // says: the grid has 65536 blocks along z, but at most 65535 are allowed, so the launch fails
  // remedy: put this dimension on x, or limit the grid to 65535 blocks along z and loop in the kernel
  work<<<3000000000u, 32>>>();        // finds
  // says: the grid has 3000000000 blocks along x, but at most 2147483647 are allowed, so the launch fails
  // remedy: limit the grid to 2147483647 blocks along x and loop in the kernel
}

void correct(unsigned Unknown) {
  work<<<dim3(1 << 30, 65535, 65535), 32>>>();
  work<<<dim3(1, Unknown), 32>>>();
}
