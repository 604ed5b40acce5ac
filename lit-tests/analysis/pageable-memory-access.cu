// With HMM or ATS the device may use any host memory, but not the reverse.
// RUN: %exits 1 cuda-lint %s | FileCheck %s --check-prefixes=PLAIN,BOTH
// RUN: %exits 1 cuda-lint --pageable-memory-access %s | FileCheck %s --check-prefix=BOTH --implicit-check-not=warning:
#include "../rules/Inputs/Host.h"
#include <cublas_v2.h>

float values[64], *device;

// PLAIN: [cuda-host-memory-in-kernel]
void inKernel() { produce<<<1, 64>>>(values, 64); }

// PLAIN: [cuda-host-library-operand]
void inLibrary(cublasHandle_t h, const float *alpha) { cublasSscal(h, 64, alpha, values, 1); }

// BOTH: warning: {{.*}}[cuda-device-memory-on-host]
void onHost() { *(device = deviceArray<float>(1)) = 0; }
