// RUN: %check-rule cuda-illegal-during-capture %s
#include "../Inputs/Host.h"
#include <cublas_v2.h>

void waitsForTheStream(float *d, cudaStream_t s, cudaGraph_t *graph) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal); // note
  produce<<<1, 64, 0, s>>>(d, 64);
  cudaStreamSynchronize(s); // finds
  // says: cudaStreamSynchronize is not allowed while stream 's' is captured
  // remedy: call cudaStreamSynchronize before the capture begins, or after it has ended
  cudaStreamEndCapture(s, graph);
}

void waitsForTheDevice(cudaStream_t s, cudaGraph_t *graph) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeThreadLocal);
  CHECK(cudaDeviceSynchronize()); // finds
  cudaStreamEndCapture(s, graph);
}

static void step(float *out, cudaStream_t s) {
  float *scratch;
  cudaMalloc(&scratch, 256); // finds
  consume<<<1, 64, 0, s>>>(scratch, out, 64);
}
void helperAllocates(float *out, cudaStream_t s, cudaGraph_t *graph) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  step(out, s);
  cudaStreamEndCapture(s, graph);
}

template <class Work> void capture(cudaStream_t s, cudaGraph_t *graph, Work work) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  work();
  cudaStreamEndCapture(s, graph);
}
void legacyStream(float *h, float *d, cudaGraph_t *graph) {
  capture(newStream(), graph, [&] {
    cudaMemcpy(h, d, 256, cudaMemcpyDeviceToHost); // finds
    // says: the legacy default stream is used while stream 's', which waits for it, is captured
    // remedy: queue this on stream 's', or do it outside the capture
  });
  capture(newStream(), graph, [&] {
    produce<<<1, 64>>>(d, 64); // finds
  });
}

void waitsForCapturedEvent(cudaStream_t s, cudaEvent_t e, cudaGraph_t *graph) {
  capture(s, graph, [&] {
    cudaEventRecord(e, s);
    cudaEventSynchronize(e); // finds
  });
}

// Correct.

void streamOrderedCalls(float *h, cudaStream_t s, cudaGraph_t *graph) {
  capture(s, graph, [&] {
    float *d;
    cudaMallocAsync(&d, 256, s);
    produce<<<1, 64, 0, s>>>(d, 64);
    CHECK(cudaGetLastError());
    cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, s);
    cudaFreeAsync(d, s);
  });
  cudaStreamSynchronize(s);
}

void relaxedMode(float **d, cudaStream_t s, cudaGraph_t *graph) {
  cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed);
  cudaMalloc(d, 256);
  cudaStreamEndCapture(s, graph);
}

static void waitUnlessCapturing(cudaStream_t s) {
  cudaStreamCaptureStatus status;
  cudaStreamIsCapturing(s, &status);
  if (status == cudaStreamCaptureStatusNone)
    cudaStreamSynchronize(s);
}
void asksFirst(cudaStream_t s, cudaGraph_t *graph) {
  capture(s, graph, [&] { waitUnlessCapturing(s); });
}

void sameFlag(bool useGraph, cudaStream_t s, cudaGraph_t *graph) {
  if (useGraph)
    cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  if (useGraph)
    cudaStreamEndCapture(s, graph);
  cudaStreamSynchronize(s);
}

// The documented order of work.
void capturedEventsAndResults(const float *x, cudaEvent_t other) {
  cudaStream_t s = newStream();
  cudaEvent_t e = newEvent();
  cublasHandle_t blas;
  cublasCreate(&blas);
  cublasSetStream(blas, s);
  float *d = deviceArray<float>(64), result;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeRelaxed);
  cudaEventRecord(e, s);
  cudaEventQuery(other);
  cudaEventQuery(e);                        // finds
  cudaEventRecord(other);                   // finds: the legacy default stream
  cublasSdot(blas, 8, x, 1, x, 1, &result); // finds
  // says: cublasSdot is not allowed while stream 's' is captured
  // remedy: switch the handle to device pointer mode, or call cublasSdot outside the capture
  cudaFreeAsync(d, s);                      // finds
  // says: a captured cudaFreeAsync can only free what a graph has allocated
  // remedy: free 'd' after the capture has ended
}

void legacyStreamOfAnotherDevice(float *d) {
  cudaSetDevice(0);
  cudaStreamBeginCapture(newStream(), cudaStreamCaptureModeRelaxed);
  cudaSetDevice(1);
  produce<<<1, 64>>>(d, 64);
}
