#include "repaired.cu"
