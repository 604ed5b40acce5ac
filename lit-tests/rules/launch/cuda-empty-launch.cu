// RUN: %check-rule cuda-empty-launch %s

__global__ void work() {}

static void batch(int Count) {
  work<<<(Count + 63) / 64, 64>>>(); // finds
  // says: the grid's x extent is 0, so the launch fails
  // remedy: skip the launch when '(Count + 63) / 64' is empty
}
static void guardedBatch(int Count) {
  if (Count > 0)
    work<<<(Count + 63) / 64, 64>>>();
}

void faults() {
  batch(0);                        // note: is called here
  work<<<100 / 256, 256>>>();      // finds
  // says: the grid's x extent is 0, so the launch fails
  // remedy: round the division up, and skip the launch when '100 / 256' is empty
  work<<<1, dim3(16, 16, 0)>>>();  // finds
  // says: the block's z extent is 0, so the launch fails
  // remedy: make an unused extent 1, not 0
}

void correct(int Unknown) {
  batch(1);
  guardedBatch(0);
  work<<<Unknown / 256, 256>>>();
}
