#ifndef CUDA_LINT_CHECKS_RULES_SIZE_SIZERULE_H
#define CUDA_LINT_CHECKS_RULES_SIZE_SIZERULE_H

#include "checks/rules/HostRule.h"

namespace cudalint {

/// Judges the size of each CUDA allocation, copy and fill.
class SizeRule : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Made) final;

protected:
  virtual void judge(const Call &Made, const Operand &Bytes) {}

  /// The pointers that the size is for; for an allocation, only a type.
  static llvm::SmallVector<Value, 2> buffersOf(const Call &Made);
  /// A copy covers as many elements as its buffer was given bytes.
  bool isSizedByCount(const Access &Use) const;
};

} // namespace cudalint

#endif
