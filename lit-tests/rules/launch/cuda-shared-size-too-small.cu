// RUN: %check-rule cuda-shared-size-too-small %s

template <typename T> struct SharedMemory {
  __device__ operator T *() {
    extern __shared__ unsigned char Raw[];
    return reinterpret_cast<T *>(Raw);
  }
};

template <typename T> __global__ void stage(T *Data) {
  T *Staged = SharedMemory<T>();
  Staged[threadIdx.x] = Data[threadIdx.x]; // note: writes
}
__global__ void table(const float *In, int Count) {
  extern __shared__ float Table[]; // note: declared here
  for (int I = threadIdx.x; I < Count; I += blockDim.x)
    Table[I] = In[I];
}
__global__ void twoParts(float *Data) {
  extern __shared__ float First[];
  float *Second = First + blockDim.x;
  First[threadIdx.x] = Second[threadIdx.x] = Data[threadIdx.x];
}
__global__ void optional(float *Data, bool Staging) {
  extern __shared__ float Staged[];
  if (Staging)
    Staged[threadIdx.x] = Data[threadIdx.x];
}

void faults(float *Data, double *Wide, int Threads, int Count) {
  stage<<<1, 128>>>(Data);                       // finds
  // says: the kernel uses the extern __shared__ array 'Raw', but the launch gives it no bytes
  // remedy: pass the size of 'Raw' in bytes after the block's size
  stage<<<1, Threads>>>(Data);                   // finds: gives it no bytes
  stage<<<1, 128, 128>>>(Data);                  // finds
  // says: the launch gives 128 bytes of shared memory, but the kernel uses at least 132 for 'Raw'
  // remedy: raise the size to the bytes of 'Raw' that the whole block uses
  stage<<<1, Threads, Threads>>>(Data);          // finds
  // says: the shared-memory size counts elements of 'Raw', not bytes
  // remedy: multiply 'Threads' by 4
  stage<<<1, 128, 128 * sizeof(float)>>>(Wide);  // finds
  // says: the launch gives 512 bytes of shared memory, but the kernel uses at least 520 for 'Raw'
  // remedy: raise '128 * sizeof(float)' to the bytes of 'Raw' that the whole block uses
  table<<<1, 128, Count>>>(Data, Count);         // finds
  // says: the shared-memory size counts elements of 'Table', not bytes
  // remedy: multiply 'Count' by sizeof(float)
  table<<<1, 128>>>(Data, Count);                // finds: gives it no bytes
  table<<<1, 32, 8000 * sizeof(float)>>>(Data, 8001); // finds
  twoParts<<<1, 64, 64 * sizeof(float)>>>(Data); // finds
  optional<<<1, 64>>>(Data, true);               // finds
}

void correct(float *Data, char *Text, int Threads, int Count, bool Flag) {
  stage<<<1, 128, 128 * sizeof(float)>>>(Data);
  stage<<<1, Threads, Threads * sizeof(float)>>>(Data);
  if (Threads <= 32)
    stage<<<1, Threads, 128>>>(Data);
  stage<<<1, 128, Count>>>(Data);
  stage<<<1, Threads, Threads>>>(Text);
  table<<<1, 128, Count * sizeof(float)>>>(Data, Count);
  table<<<1, 128, 64 * sizeof(float)>>>(Data, Count);
  twoParts<<<1, 64, 128 * sizeof(float)>>>(Data);
  optional<<<1, 64>>>(Data, false);
  optional<<<1, 64>>>(Data, Flag);
}
