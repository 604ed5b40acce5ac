// RUN: %check-rule cuda-byte-size-overflow %s --edge-inputs

int unseenCount();

void dividedTooLate(float **Samples, int Atoms, int Steps) {
  const int Count = Atoms * Steps / unseenCount();
  cudaMalloc(Samples, Count * sizeof(float)); // finds: Atoms = 46341
}

void withUnknownFactor(float **Volume, int Width, int Height) {
  cudaMalloc(Volume, Width * Height * unseenCount() * sizeof(float)); // finds: Width = 46341
}

void widenedFirst(float **Samples, int Atoms, int Steps) {
  cudaMalloc(Samples, size_t(Atoms) * Steps / unseenCount() * sizeof(float));
}

void checked(float **Samples, int Atoms, int Steps) {
  if (Atoms <= 1000 && Steps <= 1000)
    cudaMalloc(Samples, Atoms * Steps / 2 * sizeof(float));
}
