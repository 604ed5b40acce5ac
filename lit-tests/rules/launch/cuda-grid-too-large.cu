// RUN: %check-rule cuda-grid-too-large %s

__global__ void work() {}

template <typename Count> void perRow(Count Rows) {
  work<<<dim3(1, Rows), 32>>>(); // finds: 70000 blocks along y
}

void faults() {
  perRow(70000);                      // note: is called here
  work<<<dim3(1, 1, 65536), 32>>>();  // finds: along z
  work<<<3000000000u, 32>>>();        // finds: along x
}

void correct(unsigned Unknown) {
  work<<<dim3(1 << 30, 65535, 65535), 32>>>();
  work<<<dim3(1, Unknown), 32>>>();
}
