// RUN: %check-rule cuda-message-in-flight %s
#include "../Inputs/Host.h"
#include <mpi.h>

template <class T> void send(const T *from, int count) {
  MPI_Send(from, count * sizeof(T), MPI_BYTE, 1, 0, MPI_COMM_WORLD); // finds
  // says: MPI_Send is given 'from' while cudaMemcpyAsync may still write it
  // remedy: MPI knows no streams: wait for stream 'newStream()' first, with cudaStreamSynchronize
}
void staged(const float *d) {
  float *h = pinnedArray<float>(64);
  cudaMemcpyAsync(h, d, 256, cudaMemcpyDeviceToHost, newStream()); // note: this only queues the work
  MPI_Barrier(MPI_COMM_WORLD);
  send(h, 64);
}

#define SUM(buffer) MPI_Allreduce(MPI_IN_PLACE, buffer, 64, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD)
void reduce() {
  float *d = deviceArray<float>(64);
  produce<<<1, 64>>>(d, 64);
  SUM(d); // finds
  // says: MPI_Allreduce is given 'd' while kernel 'produce' may still write it
  // remedy: MPI knows no streams: wait for the default stream first, with cudaDeviceSynchronize
  cudaDeviceSynchronize();
  SUM(d);
}

struct Halo {
  float *cells = deviceArray<float>(64);
  MPI_Request request;
  void post() { MPI_Irecv(cells, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD, &request); } // note: this only starts the message
};
void early(float *out) {
  Halo halo;
  halo.post();
  consume<<<1, 64>>>(halo.cells, out, 64); // finds
  // says: 'halo.cells' is read before MPI_Irecv has received it
  // remedy: wait for its request first, with MPI_Wait
  MPI_Wait(&halo.request, MPI_STATUS_IGNORE);
  consume<<<1, 64>>>(halo.cells, out, 64);
}

__global__ void interior(float *rows) {
  if (threadIdx.x >= 8)
    rows[threadIdx.x] = 1;
}
void overlapped(float *out) {
  float *d = deviceArray<float>(64);
  MPI_Request request;
  MPI_Irecv(d, 8, MPI_FLOAT, 1, 0, MPI_COMM_WORLD, &request);
  interior<<<1, 64>>>(d);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

void bothRead(float *out) {
  float *d = deviceArray<float>(64);
  MPI_Request request;
  consume<<<1, 64>>>(d, out, 64);
  MPI_Isend(d, 64, MPI_FLOAT, 1, 0, MPI_COMM_WORLD, &request);
  consume<<<1, 64>>>(d, out, 64);
  runElsewhere();
  produce<<<1, 64>>>(d, 64);
}
