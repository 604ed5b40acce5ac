#include "driver/run/Job.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace cudalint {

std::vector<size_t> longestFirst(ArrayRef<Job> Jobs) {
  const auto Indices = seq(Jobs.size());
  std::vector<size_t> Order(Indices.begin(), Indices.end());
  stable_sort(Order, [&](size_t A, size_t B) {
    return Jobs[A].Source.Weight > Jobs[B].Source.Weight;
  });
  return Order;
}

} // namespace cudalint
