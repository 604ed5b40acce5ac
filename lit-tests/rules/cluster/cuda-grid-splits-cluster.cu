// RUN: %check-rule cuda-grid-splits-cluster %s -arch=sm_90
template <int Size> __global__ void __cluster_dims__(Size) fixed() {} // note: the cluster's size is set here
__global__ void __cluster_dims__(1, 2, 1) tall() {}
__block_size__((64, 1, 1), (2, 1, 1)) __global__ void inClusters() {}
__global__ void plain() {}

#define BLOCKS(Count) ((Count) + 255) / 256
void withAttribute(dim3 Grid, unsigned Size) {
  cudaLaunchAttribute Attribute{};
  Attribute.id = cudaLaunchAttributeClusterDimension;
  Attribute.val.clusterDim.x = Size;
  Attribute.val.clusterDim.y = Attribute.val.clusterDim.z = 1;
  cudaLaunchConfig_t Config{Grid, 64, 0, 0, &Attribute, 1};
  cudaLaunchKernelEx(&Config, plain); // finds
  // says: the grid has 6 blocks along x, which is not a multiple of the cluster's 4, so the launch fails
  // remedy: round the grid up to a multiple of 4 along x
}

void launches(int Count, int Blocks) {
  fixed<2><<<3, 64>>>(); // finds
  // says: the grid has 3 blocks along x, which is not a multiple of the cluster's 2, so the launch fails
  // remedy: round the grid up to a multiple of 2 along x
  fixed<3><<<3, 64>>>();
  tall<<<dim3(3, 3), 64>>>(); // finds
  // says: the grid has 3 blocks along y, which is not a multiple of the cluster's 2, so the launch fails
  // remedy: round 'dim3(3, 3)' up to a multiple of 2 along y
  tall<<<dim3(3, 4), 64>>>();
  inClusters<<<3>>>();
  plain<<<3, 64>>>();
  fixed<2><<<BLOCKS(Count), 256>>>(); // finds
  // says: with Count = 2, the grid has 1 block along x, which is not a multiple of the cluster's 2, so the launch fails
  // remedy: round 'BLOCKS(Count)' up to a multiple of 2 along x
  fixed<2><<<(BLOCKS(Count) + 1) / 2 * 2, 256>>>();
  fixed<2><<<Blocks, 256>>>();
  withAttribute(6, 4);
  withAttribute(8, 4);
}
