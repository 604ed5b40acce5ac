// RUN: %check-rule cuda-wrong-warp-mask %s

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

constexpr unsigned All = 0xffffffff;

__global__ void underBranch(int *Data) {
  if (threadIdx.x < 16) // note: thread 16 goes the other way
    Data[threadIdx.x] = __shfl_xor_sync(All, Data[threadIdx.x], 1); // finds
    // says: the mask 0xffffffff of thread 0 names lane 16, which does not get here
    // remedy: bring the whole warp here, or take the mask from __ballot_sync on 'threadIdx.x < 16' before the branch
}

__global__ void underData(int *Data) {
  if (Data[threadIdx.x] > 0)
    Data[threadIdx.x] = __ballot_sync(All, 1); // finds: names lane 1
}

__global__ void omitsCaller(int *Data) {
  Data[threadIdx.x] = __shfl_sync(0xffff, Data[threadIdx.x], 0); // finds
  // says: thread 16 calls this as lane 16, which the mask 0x0000ffff leaves out
  // remedy: add lane 16 to the mask, or keep it from this call
}

__global__ void lastWarp(int *Data, int Count) {
  const int I = blockIdx.x * blockDim.x + threadIdx.x;
  if (I < Count)
    __syncwarp(); // finds: of block 3
}

__global__ void readsExited(const int *In, int *Out, int Count) {
  if (threadIdx.x >= Count)
    return;
  int Least = In[threadIdx.x];
  for (int Step = 16; Step > 0; Step /= 2)
    Least = min(Least, __shfl_down_sync(All, Least, Step)); // finds
    // says: thread 32 uses the value of lane 16, which does not get here, so the value is undefined
    // remedy: let all lanes take part, with a neutral value in those without data
  if (threadIdx.x % 32 == 0)
    atomicMin(Out, Least);
}

__global__ void correct(int *Data, int Count) {
  int Value = Data[threadIdx.x];
  if (threadIdx.x < 32)
    Value += __shfl_down_sync(All, Value, 16);
  if (threadIdx.x < 16)
    Value += __shfl_xor_sync(0xffff, Value, 1);
  const unsigned Active = __ballot_sync(All, threadIdx.x < 20);
  if (threadIdx.x < 20)
    Value += __shfl_sync(Active, Value, 0);
  if (Value > 0)
    Value += __popc(__ballot_sync(__activemask(), 1));
  if (threadIdx.x % 2)
    __syncwarp();
  else
    __syncwarp();
  if (Data[threadIdx.x / 32] > 0)
    __syncwarp();
  if (threadIdx.x < Count)
    __syncwarp();
  Value += __shfl_xor_sync(0xffu << (threadIdx.x & 24), Value, 1);
  Data[threadIdx.x] = Value;
}

__global__ void halfWarp(int *Data) {
  int Value = Data[threadIdx.x];
  for (int Step = 8; Step > 0; Step /= 2)
    Value += __shfl_down_sync(All, Value, Step);
  if (threadIdx.x == 0)
    Data[16] = Value;
}

void launches(int *Data, int Unknown) {
  omitsCaller<<<1, 32>>>(Data);
  lastWarp<<<4, 256>>>(Data, 1000);
  readsExited<<<1, 64>>>(Data, Data, 40);
  correct<<<1, 64>>>(Data, Unknown);
  halfWarp<<<1, 16>>>(Data);
}

template <int Size> __device__ float firstHalf(float Value) {
  const auto Tile = cg::tiled_partition<Size>(cg::this_thread_block());
  return threadIdx.x < 16 ? Tile.shfl_down(Value, 1) : 0; // finds: 0xffffffff
}
__global__ void tiles(float *Data) { Data[threadIdx.x] = firstHalf<16>(1) + firstHalf<32>(1); }

// How many lanes run the loop depends on a block that the file does not show.
__global__ void overLayers(float *Data) {
  float Sum = Data[threadIdx.y];
  for (int Layer = threadIdx.x % 4; Layer < blockDim.z; Layer += 4)
    Sum += __shfl_down_sync(0xffffffff, Sum, 1, 4);
  Data[threadIdx.z] = Sum;
}

__global__ void wholeWarpConnected(const unsigned *Neighbours, float *Data) {
  if (__popc(Neighbours[threadIdx.x]) == 32)
    Data[threadIdx.x] += __shfl_down_sync(0xffffffff, Data[threadIdx.x], 1);
}
