// RUN: %check-rule cuda-empty-launch %s

__global__ void work() {}

static void batch(int Count) {
  work<<<(Count + 63) / 64, 64>>>(); // finds: grid's x extent is 0
}
static void guardedBatch(int Count) {
  if (Count > 0)
    work<<<(Count + 63) / 64, 64>>>();
}

void faults() {
  batch(0);                        // note: is called here
  work<<<100 / 256, 256>>>();      // finds: round it up
  work<<<1, dim3(16, 16, 0)>>>();  // finds: an unused extent is 1
}

void correct(int Unknown) {
  batch(1);
  guardedBatch(0);
  work<<<Unknown / 256, 256>>>();
}
