#ifndef CUDA_LINT_CHECKS_IR_MEMBERS_H
#define CUDA_LINT_CHECKS_IR_MEMBERS_H

#include "checks/ir/Module.h"
#include <tuple>

namespace cudalint::ir {

// Lists a struct's members for the writer, the reader and the verifier. It does
// not compile if one is missing.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define CUDA_LINT_MEMBERS(Struct, ...)                                         \
  template <typename T>                                                        \
    requires std::is_same_v<std::remove_const_t<T>, Struct>                    \
  auto members(T &Whole) {                                                     \
    auto &[__VA_ARGS__] = Whole;                                               \
    return std::tie(__VA_ARGS__);                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

CUDA_LINT_MEMBERS(Excerpt, A, B, C)
CUDA_LINT_MEMBERS(File, A, B)
CUDA_LINT_MEMBERS(Span, A, B, C, D, E, F)
CUDA_LINT_MEMBERS(Expansion, A, B, C, D, E)
CUDA_LINT_MEMBERS(Field, A, B, C, D, E, F)
CUDA_LINT_MEMBERS(TemplateArgument, A, B, C)
CUDA_LINT_MEMBERS(Type, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S,
                  U, V)
CUDA_LINT_MEMBERS(Constant, A, B, C, D, E)
CUDA_LINT_MEMBERS(Operand, A, B, C, D, E)
CUDA_LINT_MEMBERS(Instruction, A, B, C, D, E, F, G)
CUDA_LINT_MEMBERS(PtxValue, A, B, C, D)
CUDA_LINT_MEMBERS(PtxOperand, A, B)
CUDA_LINT_MEMBERS(PtxStatement, A, B, C, D, E)
CUDA_LINT_MEMBERS(Opaque, A, B, C, D, E, F, G)
CUDA_LINT_MEMBERS(Symbol, A, B, C, D, E, F, G)
CUDA_LINT_MEMBERS(VirtualSlot, A, B)
CUDA_LINT_MEMBERS(Global, A, B, C, D, E, F, G, H, I, J, K, L)
CUDA_LINT_MEMBERS(Local, A, B, C, D, E, F)
CUDA_LINT_MEMBERS(Block, A, B)
CUDA_LINT_MEMBERS(Function, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q,
                  R, S, U, V, W, X, Y, Z, AA, AB, AC, AD)
CUDA_LINT_MEMBERS(Coverage, A, B, C)
CUDA_LINT_MEMBERS(Module, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P)

#undef CUDA_LINT_MEMBERS

template <typename T>
concept IsId = requires(T Value) { []<typename Table>(Id<Table>) {}(Value); };

template <typename T>
concept HasMembers = requires(T Value) { members(Value); };

} // namespace cudalint::ir

#endif
