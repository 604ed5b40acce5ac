// A stand-in for PyTorch, for tests of how its headers are found.
#pragma once
#include <c10/Tensor.h>
