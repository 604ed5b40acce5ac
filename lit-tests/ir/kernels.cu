// RUN: %cuda-lint --dump-ir %s | FileCheck %s --implicit-check-not=opaque{{.\"}}
// CHECK: module {{.*}}kernels.cu for host and device
// CHECK-NEXT: ; {{[0-9]+}} statements, 1 assembly, 0 other opaque

// CHECK-DAG: global @weights: float[4] constant initialiser @weights.initialiser key weights
// CHECK-DAG: global @counter: int device key
// CHECK-DAG: global @flag: int managed
// CHECK-DAG: global @tile: float[8][33] shared align 16 in @blur<8>
// CHECK-DAG: global @rest: char[] shared extern align 1 in @blur<8>
// CHECK-DAG: global @rest: char[] shared extern align 1 in @other
// CHECK-DAG: global @threadIdx: uint3 builtin
// CHECK-DAG: declare @fetch(void *, unsigned long) -> void described "destination size"
__constant__ float weights[4] = {1, 2};
__device__ int counter;
__managed__ int flag;
__attribute__((annotate("cuda-lint:destination size"))) void fetch(void *, size_t);

// CHECK-LABEL: define @blur<8>({{.*}}) -> void kernel bounds 256 2
template <int Rows> __global__ void __launch_bounds__(Rows * 32, 2) blur(volatile float *out, int n) {
  __shared__ __align__(16) float tile[Rows][33];
  extern __shared__ char rest[];
  // A row keeps its bounds, and an index its own width.
  // CHECK: [[ROWS:%[0-9]+]]: float[33] * = cast @tile from float[8][33] *
  // CHECK: [[ROW:%[0-9]+]]: float[33] * = element [[ROWS]], 1
  // CHECK: float * = cast [[ROW]] from float[33] *
  // CHECK: [[INDEX:%[0-9]+]]: unsigned int = mul
  // CHECK: [[AT:%[0-9]+]]: float * = element {{.*}}, [[INDEX]]
  // CHECK: store volatile [[AT]]
  out[threadIdx.x * n] = tile[1][rest[0]];
  // CHECK: call @__syncthreads() ; [[#@LINE+1]]:3
  __syncthreads();
  // CHECK: [[N:%[0-9]+]]: int = load $n
  // CHECK: opaque volatile asm "ld.global.u32 %0, [%1+%2];" [=r, l, r] clobbers [memory] ptx [ld.global.u32] @counter, {{%[0-9]+}}, [[N]]
  asm volatile("ld.global.u32 %0, [%1+%2];" : "=r"(counter) : "l"(out), "r"(n) : "memory");
}

// CHECK-LABEL: define @other(
// CHECK: define @lambda::operator()({{.*}}) -> char device
__global__ void other() {
  extern __shared__ char rest[];
  flag = [] { return rest[1]; }();
}

// CHECK-LABEL: define @start(
// CHECK: call @dim3::dim3([[GRID:\$[.0-9]+]], {{.*}} `n / 32`, 1 default, 1 default)
// CHECK: launch @blur<8> <<<[[GRID]] `n / 32`, {{.*}} `dim3(32, 8)`, 16, {{.*}} `stream`>>>({{.*}} `out + 1`, {{.*}} `n`)
// CHECK: launch @other <<<{{.*}}, 0 default, null default>>>()
void start(float *out, int n, cudaStream_t stream) {
  blur<8><<<n / 32, dim3(32, 8), 16, stream>>>(out + 1, n);
  other<<<1, 1>>>();
  fetch(out, 4);
}
