#ifndef CUDA_LINT_CHECKS_RULES_SIZE_SIZERULE_H
#define CUDA_LINT_CHECKS_RULES_SIZE_SIZERULE_H

#include "checks/rules/HostRule.h"

namespace cudalint {

/// Judges the size of each CUDA allocation, copy and fill.
class SizeRule : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) final;

protected:
  virtual void judge(const Call &Called, const Operand &Bytes) {}

  /// What the size is for. An allocation has no address yet.
  struct Buffer {
    Value Address;
    TypeRef Element;
    Expression Written;
  };
  static llvm::SmallVector<Buffer, 2> buffersOf(const Call &Called);
  /// A copy covers as many elements as its buffer was given bytes.
  bool isSizedByCount(const Access &Use) const;
};

} // namespace cudalint

#endif
