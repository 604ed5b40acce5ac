#ifndef CUDA_LINT_CHECKS_IR_PTX_H
#define CUDA_LINT_CHECKS_IR_PTX_H

#include <cstdint>
#include <string>
#include <vector>

namespace cudalint::ir {

/// Other is a floating-point literal, or an expression that is not read.
enum class PtxKind : uint8_t { Other, Number, Argument, Name, Last = Name };

struct PtxValue {
  PtxKind Kind = PtxKind::Other;
  /// A predicate with '!'.
  bool IsNegated = false;
  /// For an argument, its position among the operands of the asm statement.
  int64_t Number = 0;
  /// A register, a label or a variable, without a leading '%'.
  std::string Name;
};

/// x; {x, y}; [x + y]; [x, {y, z}]; x|y.
enum class PtxForm : uint8_t {
  Plain,
  Vector,
  Address,
  Tensor,
  Pair,
  Last = Pair
};

struct PtxOperand {
  PtxForm Form = PtxForm::Plain;
  /// Never empty.
  std::vector<PtxValue> Parts;
};

/// An instruction or a label. Declarations are left out.
struct PtxStatement {
  /// As in "ld.shared.v2.u32".
  std::string Name;
  bool IsLabel = false, IsGuarded = false;
  PtxValue Guard;
  std::vector<PtxOperand> Operands;
};

} // namespace cudalint::ir

#endif
