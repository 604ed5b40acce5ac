// RUN: %check-rule cuda-missing-barrier %s

#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;

__global__ void reverse(float *Data) {
  __shared__ float Tile[64];
  Tile[threadIdx.x] = Data[threadIdx.x];      // note: thread 63 writes Tile[63]
  Data[threadIdx.x] = Tile[63 - threadIdx.x]; // finds
  // says: thread 0 reads Tile[63], which thread 63 writes, and no barrier lies between
  // remedy: put __syncthreads() between the write and this read of 'Tile'
}

__global__ void nextRound(const float *In, float *Out, int Count) {
  __shared__ float Tile[16][16];
  float Sum = 0;
  for (int Start = 0; Start < Count; Start += 16) {
    Tile[threadIdx.y][threadIdx.x] = In[Start + threadIdx.x]; // finds
    __syncthreads();
    for (int K = 0; K < 16; ++K)
      Sum += Tile[K][threadIdx.x]; // note: reads
  }
  Out[threadIdx.y * 16 + threadIdx.x] = Sum;
}

template <typename T> struct Staging {
  T *Cells;
  __device__ void put(T Value) { Cells[threadIdx.x] = Value; }
  __device__ T first() const { return Cells[0]; } // finds
};
__global__ void throughMembers(__half *Data) {
  extern __shared__ __half Cells[];
  Staging<__half> Stage{Cells};
  const auto Load = [&] { Stage.put(Data[threadIdx.x]); };
  Load();
  Data[threadIdx.x] = Stage.first(); // note: called from here
}

__global__ void clearThenCount(const int *Keys, int *Out) {
  __shared__ int Total;
  if (threadIdx.x == 0)
    Total = 0;
  atomicAdd(&Total, Keys[threadIdx.x]); // finds
  // says: thread 32 updates 'Total', which thread 0 writes, and no barrier lies between
  // remedy: put __syncthreads() between the write and this update of 'Total'
}

__global__ void acrossWarps(float *Data) {
  __shared__ float Partial[32];
  if (threadIdx.x % 32 == 0)
    Partial[threadIdx.x / 32] = Data[threadIdx.x];
  __syncwarp();
  if (threadIdx.x < blockDim.x / 32)
    Data[threadIdx.x] = Partial[threadIdx.x]; // finds
}

__global__ void doubleBuffered(const float *In, float *Out, int Count) {
  __shared__ float Tile[2][256];
  float Sum = 0;
  for (int Round = 0, Side = 0; Round < Count; ++Round, Side ^= 1) {
    Tile[Side][threadIdx.x] = In[Round + threadIdx.x];
    __syncthreads();
    Sum += Tile[Side][255 - threadIdx.x];
  }
  Out[threadIdx.x] = Sum;
}

__device__ void unseen();
__global__ void otherBarriers(float *Data, bool Flag) {
  __shared__ float A[64], B[64], C[64], D[64], E[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> Gate;
  const int Mine = threadIdx.x, Other = 63 - Mine;
  float Sum = A[Mine] = Data[Mine];
  cg::sync(cg::this_thread_block());
  B[Mine] = Sum += A[Other];
  Gate.arrive_and_wait();
  C[Mine] = Sum += B[Other];
  asm volatile("bar.sync 0;");
  D[Mine] = Sum += C[Other];
  unseen();
  E[Mine] = Sum += D[Other];
  if (Flag)
    __syncthreads();
  Data[Mine] = Sum + E[Other];
}

__global__ void noConflict(float *Data, int Mode, int Offset) {
  __shared__ float Own[64], Same, Either[64], Halves[128];
  Own[threadIdx.x] = Data[threadIdx.x];
  Same = Mode;
  float Sum = Own[threadIdx.x] + Same;
  if (Mode == 1)
    Either[threadIdx.x] = Sum;
  if (Mode == 2)
    Sum += Either[63 - threadIdx.x];
  Halves[threadIdx.x] = Sum;
  Data[threadIdx.x] = Halves[threadIdx.x + Offset];
}

__global__ void specialised(float *Data) {
  __shared__ float Slot;
  if (threadIdx.x < 32) {
    asm volatile("bar.sync 1, 64;");
    Slot = 1;
  } else {
    Data[threadIdx.x] = Slot;
    asm volatile("bar.arrive 1, 64;");
  }
}

void launches(float *Data, int Unknown) {
  reverse<<<1, 64>>>(Data);
  doubleBuffered<<<1, 256>>>(Data, Data + Unknown, Unknown);
}

template <bool AfterClearing, bool BeforeMerging>
__device__ void histogram(int *Bins, const unsigned char *Keys, int *Out) {
  Bins[threadIdx.x] = 0;
  if (AfterClearing)
    __syncthreads();
  atomicAdd(&Bins[Keys[threadIdx.x]], 1); // finds
  // says: thread 32 updates an element of 'First', which thread 0 writes, and no barrier lies between
  // remedy: put __syncthreads() between the write and this update of 'First'
  if (BeforeMerging)
    __syncthreads();
  atomicAdd(&Out[threadIdx.x], Bins[threadIdx.x]); // finds
  // says: thread 0 reads Second[0], which thread 32 updates, and no barrier lies between
  // remedy: put __syncthreads() between the update and this read of 'Second'
}
__global__ void histograms(const unsigned char *Keys, int *Out) {
  __shared__ int First[256], Second[256];
  histogram<false, true>(First, Keys, Out);
  histogram<true, false>(Second, Keys, Out);
}

__global__ void besideTable(const int *Keys, int *Out) {
  __shared__ int Cells[512];
  int *Table = Cells + 256;
  Table[threadIdx.x] = Keys[threadIdx.x];
  __syncthreads();
  Cells[threadIdx.x] = Table[Keys[threadIdx.x]];
}

__global__ void exchangeIfGreater(int *Data) {
  __shared__ int Cells[256];
  for (int Gap = 128; Gap > 0; Gap /= 2) {
    int &Low = Cells[threadIdx.x], &High = Cells[threadIdx.x ^ Gap];
    if (!(threadIdx.x & Gap) && (Low > High) == (threadIdx.x < 8))
      High = Low; // finds
  }
}

// A thread looks back no further than the start of its segment.
__global__ void segmentedStep(const int *Starts, int *Data) {
  __shared__ int Start[64], Values[128];
  const int Own = threadIdx.x;
  Start[Own] = Starts[Own];
  Values[64 + Own] = Data[Own];
  __syncthreads();
  int Sum = Values[64 + Own];
  if (Own - Start[Own] >= 1)
    Sum += Values[64 + Own - 1];
  Values[Own] = Sum;
}
void segmented(const int *Starts, int *Data) { segmentedStep<<<1, 64>>>(Starts, Data); }

// The index is worked out in floating point, so any warp may need any element.
__global__ void resamples(float *Data, float Scale) {
  __shared__ float Line[128];
  Line[threadIdx.x] = Data[threadIdx.x];
  Data[threadIdx.x] = Line[int(threadIdx.x * Scale)]; // finds
}
__global__ void marksQuantiles(int *Out, float Step) {
  __shared__ int Marks[128];
  Marks[threadIdx.x] = -1;
  if (threadIdx.x < 64)
    Marks[lrintf(threadIdx.x * Step)] = threadIdx.x; // finds
  __syncthreads();
  Out[threadIdx.x] = Marks[threadIdx.x];
}
__global__ void resamplesInTime(float *Data, float Scale) {
  __shared__ float Line[128];
  Line[threadIdx.x] = Data[threadIdx.x];
  __syncthreads();
  Data[threadIdx.x] = Line[int(threadIdx.x * Scale)];
}
__global__ void dividesByReciprocal(float *Data, int Width, float Inverse) {
  __shared__ float Tile[128];
  const int Row = threadIdx.x * Inverse, Column = threadIdx.x - Row * Width;
  Tile[threadIdx.x] = Data[threadIdx.x];
  Data[threadIdx.x] = Tile[Row * Width + Column];
}
void scaled(float *Data, int *Out, float Scale, int Width) {
  resamples<<<1, 128>>>(Data, Scale);
  marksQuantiles<<<1, 128>>>(Out, Scale);
  resamplesInTime<<<1, 128>>>(Data, Scale);
  dividesByReciprocal<<<1, 128>>>(Data, Width, Scale);
}
