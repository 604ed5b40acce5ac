// cuSPARSE, with the most used of the routines that CUDA 11 and 12 removed. No
// rule knows them, so their parameters are left open.
#include_next <cusparse.h>

#if CUSPARSE_VER_MAJOR >= 12 && !defined(CUDA_LINT_CUSPARSE_H)
#define CUDA_LINT_CUSPARSE_H

typedef struct cusparseSolveAnalysisInfo *cusparseSolveAnalysisInfo_t;
typedef struct cusparseHybMat *cusparseHybMat_t;
typedef struct csrsv2Info *csrsv2Info_t;
enum {
  CUSPARSE_HYB_PARTITION_AUTO,
  CUSPARSE_HYB_PARTITION_USER,
  CUSPARSE_HYB_PARTITION_MAX
};
#define CUSPARSE_MV_ALG_DEFAULT CUSPARSE_SPMV_ALG_DEFAULT
#define CUSPARSE_MM_ALG_DEFAULT CUSPARSE_SPMM_ALG_DEFAULT

cusparseStatus_t cusparseCreateSolveAnalysisInfo(cusparseSolveAnalysisInfo_t *);
cusparseStatus_t cusparseDestroySolveAnalysisInfo(cusparseSolveAnalysisInfo_t);
cusparseStatus_t cusparseCreateHybMat(cusparseHybMat_t *);
cusparseStatus_t cusparseDestroyHybMat(cusparseHybMat_t);
cusparseStatus_t cusparseCreateCsrsv2Info(csrsv2Info_t *);
cusparseStatus_t cusparseDestroyCsrsv2Info(csrsv2Info_t);
cusparseStatus_t cusparseXcsrgemmNnz(cusparseHandle_t, ...);
cusparseStatus_t cusparseXcsrgeamNnz(cusparseHandle_t, ...);

#define CUDA_LINT_ROUTINE(Name)                                                \
  cusparseStatus_t cusparseS##Name(cusparseHandle_t, ...),                     \
      cusparseD##Name(cusparseHandle_t, ...),                                  \
      cusparseC##Name(cusparseHandle_t, ...),                                  \
      cusparseZ##Name(cusparseHandle_t, ...);
CUDA_LINT_ROUTINE(axpyi)
CUDA_LINT_ROUTINE(doti)
CUDA_LINT_ROUTINE(gthr)
CUDA_LINT_ROUTINE(sctr)
CUDA_LINT_ROUTINE(roti)
CUDA_LINT_ROUTINE(csrmv)
CUDA_LINT_ROUTINE(csrmm)
CUDA_LINT_ROUTINE(csrmm2)
CUDA_LINT_ROUTINE(csrgemm)
CUDA_LINT_ROUTINE(csrgeam)
CUDA_LINT_ROUTINE(csr2csc)
CUDA_LINT_ROUTINE(csr2dense)
CUDA_LINT_ROUTINE(dense2csr)
CUDA_LINT_ROUTINE(csc2dense)
CUDA_LINT_ROUTINE(dense2csc)
CUDA_LINT_ROUTINE(csr2hyb)
CUDA_LINT_ROUTINE(hybmv)
CUDA_LINT_ROUTINE(csrsv_analysis)
CUDA_LINT_ROUTINE(csrsv_solve)
CUDA_LINT_ROUTINE(csrsm_analysis)
CUDA_LINT_ROUTINE(csrsm_solve)
CUDA_LINT_ROUTINE(csrsv2_bufferSize)
CUDA_LINT_ROUTINE(csrsv2_analysis)
CUDA_LINT_ROUTINE(csrsv2_solve)
CUDA_LINT_ROUTINE(csrilu0)
CUDA_LINT_ROUTINE(csric0)
CUDA_LINT_ROUTINE(gtsv)
CUDA_LINT_ROUTINE(gtsvStridedBatch)
#undef CUDA_LINT_ROUTINE
#endif
