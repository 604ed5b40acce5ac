// RUN: %check-rule cuda-unordered-streams %s
#include "../Inputs/Host.h"
#include <nccl.h>
#include <thrust/execution_policy.h>
#include <thrust/fill.h>
#include "../Inputs/Blas.h"

void twoStreams(float *out) {
  float *d = deviceArray<float>(64);
  cudaStream_t a = newStream(), b = newStream();
  produce<<<1, 64, 0, a>>>(d, 64);      // note
  consume<<<1, 64, 0, b>>>(d, out, 64); // finds
  // says: 'd' is read on stream 'b', which does not wait for the write on stream 'a'
  // remedy: queue this on stream 'a' too, or record an event there and make stream 'b' wait for it with cudaStreamWaitEvent
}

static void process(const float *h, float *d, float *out, cudaStream_t s) {
  cudaMemcpyAsync(d, h, 256, cudaMemcpyHostToDevice, s);
  consume<<<1, 64>>>(d, out, 64); // finds
  // says: 'd' is read on the default stream, which does not wait for the write on stream 's'
  // remedy: queue this on stream 's' too, or record an event there and make the default stream wait for it with cudaStreamWaitEvent
}
void launchOmitsTheStream(float *out) {
  process(pinnedArray<float>(64), deviceArray<float>(64), out, newStream(cudaStreamNonBlocking));
}

void blockingCopySkipsNonBlockingStream(float *h) {
  float *d = deviceArray<float>(64);
  produce<<<1, 64, 0, newStream(cudaStreamNonBlocking)>>>(d, 64);
  CHECK(cudaMemcpy(h, d, 256, cudaMemcpyDeviceToHost)); // finds
}

void eventRecordedBeforeTheWork(float *out) {
  float *d = deviceArray<float>(64);
  cudaStream_t a = newStream(), b = newStream();
  cudaEvent_t ready = newEvent();
  cudaEventRecord(ready, a);
  produce<<<1, 64, 0, a>>>(d, 64);
  cudaStreamWaitEvent(b, ready, 0);
  consume<<<1, 64, 0, b>>>(d, out, 64); // finds
}

void handleLeftOnTheDefaultStream(float alpha) {
  float *d = deviceArray<float>(64);
  cublasHandle_t h = newBlas();
  produce<<<1, 64, 0, newStream(cudaStreamNonBlocking)>>>(d, 64);
  cublasSscal(h, 64, &alpha, d, 1); // finds
}

void perThreadStream(float *out) {
  float *d = deviceArray<float>(64);
  cudaStream_t s = newStream();
  cudaMemsetAsync(d, 0, 256, cudaStreamPerThread);
  consume<<<1, 64, 0, s>>>(d, out, 64); // finds
  // says: 'd' is read on stream 's', which does not wait for the write on the default stream
  // remedy: queue this on the default stream too, or record an event there and make stream 's' wait for it with cudaStreamWaitEvent
}

// Correct.

void joinedByEvent(float *out) {
  float *d = deviceArray<float>(64);
  cudaStream_t a = newStream(), b = newStream();
  cudaEvent_t ready = newEvent();
  produce<<<1, 64, 0, a>>>(d, 64);
  cudaEventRecord(ready, a);
  cudaStreamWaitEvent(b, ready, 0);
  consume<<<1, 64, 0, b>>>(d, out, 64);
}

void joinedByHost(float *out) {
  float *d = deviceArray<float>(64);
  cudaStream_t a = newStream(), b = newStream();
  produce<<<1, 64, 0, a>>>(d, 64);
  cudaStreamSynchronize(a);
  consume<<<1, 64, 0, b>>>(d, out, 64);
}

void legacyStreamOrdersBlockingOnes(float *out) {
  float *d = deviceArray<float>(64);
  cudaStream_t a = newStream(), b = newStream();
  produce<<<1, 64, 0, a>>>(d, 64);
  consume<<<1, 64>>>(d, out, 64);
  consume<<<1, 64, 0, b>>>(out, d, 64);
}

void bothOnlyRead(const float *in) {
  float *x = deviceArray<float>(64), *y = deviceArray<float>(64);
  consume<<<1, 64, 0, newStream()>>>(in, x, 64);
  consume<<<1, 64, 0, newStream()>>>(in, y, 64);
}

void oneChunkEach(float *h) {
  float *d = deviceArray<float>(256);
  cudaStream_t streams[4] = {newStream(), newStream(), newStream(), newStream()};
  for (int i = 0; i < 4; ++i)
    produce<<<1, 64, 0, streams[i]>>>(d + i * 64, 64);
  for (int i = 0; i < 4; ++i)
    cudaMemcpyAsync(h + i * 64, d + i * 64, 256, cudaMemcpyDeviceToHost, streams[i]);
}

__global__ void fromOffset(float *d, int offset) { d[offset + threadIdx.x] += 1; }
void offsetAsArgument() {
  float *d = deviceArray<float>(128);
  fromOffset<<<1, 64, 0, newStream()>>>(d, 0);
  fromOffset<<<1, 64, 0, newStream()>>>(d, 64);
}

void mayBeOneStream(float *out, cudaStream_t a, cudaStream_t b) {
  float *d = deviceArray<float>(64);
  produce<<<1, 64, 0, a>>>(d, 64);
  consume<<<1, 64, 0, b>>>(d, out, 64);
}

// The documented order of work.
void pageableCopyMayBeUnderWay(float *out) {
  float h[64] = {}, *d = deviceArray<float>(64);
  cudaMemcpy(d, h, 256, cudaMemcpyHostToDevice); // note: may return before the data has arrived
  consume<<<1, 64, 0, newStream(cudaStreamNonBlocking)>>>(d, out, 64); // finds
  consume<<<1, 64, 0, newStream()>>>(d, out, 64);
}

void forkInACapture(float *out) {
  float *d = deviceArray<float>(64);
  cudaStream_t trunk = newStream(), fork = newStream();
  cudaEvent_t e = newEvent();
  cudaStreamBeginCapture(trunk, cudaStreamCaptureModeGlobal);
  cudaEventRecord(e, trunk);
  cudaStreamWaitEvent(fork, e);
  produce<<<1, 64, 0, fork>>>(d, 64);
  consume<<<1, 64, 0, trunk>>>(d, out, 64); // finds
}

void slicesOfAVolume(float *h) {
  cudaMemcpy3DParms in = {}, out = {};
  in.dstPtr = out.srcPtr = make_cudaPitchedPtr(deviceArray<char>(4096), 64, 64, 8);
  in.srcPtr = make_cudaPitchedPtr(h, 64, 64, 8);
  out.dstPtr = make_cudaPitchedPtr(pinnedArray<char>(512), 64, 64, 8);
  in.extent = out.extent = make_cudaExtent(64, 8, 1);
  in.dstPos.z = 3;
  cudaMemcpy3DAsync(&in, newStream());
  cudaMemcpy3DAsync(&out, newStream());
  out.srcPos.z = 3;
  cudaMemcpy3DAsync(&out, newStream()); // finds
  // says: '&out' is read on this stream, which does not wait for the write on the other stream
  // remedy: queue this on the other stream too, or record an event there and make this stream wait for it with cudaStreamWaitEvent
}

void thrustOnAnotherStream(float *out) {
  float *d = deviceArray<float>(64);
  cudaStream_t s = newStream();
  thrust::fill(thrust::cuda::par.on(s), d, d + 64, 1);
  consume<<<1, 64, 0, newStream()>>>(d, out, 64);
  cudaDeviceSynchronize();
  thrust::fill(thrust::cuda::par_nosync.on(s), d, d + 64, 1);
  consume<<<1, 64, 0, newStream()>>>(d, out, 64); // finds
  // says: 'd' is read on stream 'newStream()', which does not wait for the write on the other stream
  // remedy: queue this on the other stream too, or record an event there and make stream 'newStream()' wait for it with cudaStreamWaitEvent
}

void groupJoinsItsStreams(ncclComm_t comm) {
  float *d = deviceArray<float>(64), *e = deviceArray<float>(64);
  cudaStream_t a = newStream(), b = newStream();
  produce<<<1, 64, 0, b>>>(d, 64);
  ncclGroupStart();
  ncclSend(d, 64, ncclFloat, 1, comm, a);
  ncclSend(e, 64, ncclFloat, 2, comm, b);
  ncclGroupEnd();
  produce<<<1, 64, 0, newStream()>>>(e, 64); // finds
}
