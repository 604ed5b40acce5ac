#include "../Proof.h"

int main(int Argc, char **Argv) {
  const int Side = std::atoi(Argc > 1 ? Argv[1] : "46341");
  if (Side < 1 || Side > 100000)
    return 1;
  char *Mask;
  CHECK(cudaMalloc(&Mask, Side * Side * sizeof(char)));
  CHECK(cudaFree(Mask));
}
