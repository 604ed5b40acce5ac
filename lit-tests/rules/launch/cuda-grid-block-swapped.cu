// RUN: %check-rule cuda-grid-block-swapped %s

__global__ void work() {}

void known() {
  const int Count = 1 << 20, Threads = 256;
  const int Blocks = (Count + Threads - 1) / Threads; // note: number of blocks
  work<<<Threads, Blocks>>>();                        // finds
  // says: grid and block are swapped, so the launch fails once 'Blocks' passes 1024
  // remedy: put 'Blocks' first, and 'Threads' second
  work<<<Blocks, Threads>>>();
  work<<<Threads, (1000 + Threads - 1) / Threads>>>(); // finds
}

void unknown(int Count, int Parts) {
  const dim3 Block(128), Grid((Count + Block.x - 1) / Block.x);
  work<<<Block, Grid>>>(); // finds
  work<<<Grid, Block>>>();
  // A fixed number of blocks that share the work is no swap.
  work<<<4, (Count + 3) / 4>>>();
  work<<<Parts, Count / Parts>>>();
  work<<<64, 8192 / 64>>>();
}
