#ifndef CUDA_LINT_CHECKS_SYMBOLIC_PLACE_H
#define CUDA_LINT_CHECKS_SYMBOLIC_PLACE_H

#include "checks/ir/TypeRef.h"
#include "checks/link/ObjectFile.h"

namespace cudalint::symbolic {

using ir::Location;
using ir::Note;
using ir::TypeRef;
using link::FunctionRef;

/// Tells locations apart in maps. Null for none.
inline const void *keyOf(Location At) {
  return At ? &(*At.In)[At.Span] : nullptr;
}

/// One call on the way to a place. It lives as long as its root's execution.
struct CallSite {
  /// None for a root.
  Location At;
  FunctionRef Callee;
  const CallSite *Caller = nullptr;
  unsigned Depth = 0;

  bool isLambda() const {
    return Callee->Owner && (*Callee.In)[Callee->Owner].IsClosure;
  }
  /// As a dispatch macro calls its body. The user sees no call there.
  bool isMacrosLambda() const {
    return isLambda() && At && (*At.In)[At.Span].Macro;
  }
  /// The calls that the compiler or a macro adds are no step for a user.
  bool isWritten() const {
    return Callee->Kind != ir::FunctionKind::Callback && !isMacrosLambda() &&
           !(Caller && Caller->Callee->IsImplicit &&
             Caller->Callee->Kind != ir::FunctionKind::Callback);
  }
};

/// The innermost call that both lie in. Null if they have different roots.
const CallSite *commonCaller(const CallSite *A, const CallSite *B);

/// Where something happened, and through which calls.
struct Place {
  Location At;
  const CallSite *Within = nullptr;

  explicit operator bool() const { return bool(At); }
};

/// An operand as the user wrote it, or none.
struct Expression {
  FunctionRef In;
  const ir::Operand *Is = nullptr;

  explicit operator bool() const { return Is; }
  operator Location() const {
    return Is ? Location{In.In, Is->Span} : Location();
  }
  bool operator==(const Expression &) const = default;

  TypeRef type() const { return Is ? TypeRef(*In.In, Is->Type) : TypeRef(); }
  /// A default argument, which the call does not spell.
  bool isDefault() const { return Is && Is->IsDefault; }
  /// The instruction that computes it, or null.
  const ir::Instruction *source() const {
    return Is && Is->Kind == ir::OperandKind::Instruction
               ? &In->Instructions[Is->Index]
               : nullptr;
  }
  const ir::Constant *constant() const {
    return Is && Is->Kind == ir::OperandKind::Constant
               ? &In.In->Constants[Is->Index]
               : nullptr;
  }
  Expression operand(unsigned Index) const {
    return {In, &source()->Operands[Index]};
  }
  Expression withoutCasts() const;
  /// Without casts and brackets, on one line. Empty if it is not known.
  std::string spelling() const;
};

/// A variable, a parameter or a field, as messages name it.
struct Declaration {
  llvm::StringRef Name;
  Location At;
  TypeRef Type;

  explicit operator bool() const { return bool(Type); }
  const void *key() const { return Name.data(); }
};

} // namespace cudalint::symbolic

#endif
