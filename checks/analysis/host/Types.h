#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_TYPES_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_TYPES_H

#include "checks/analysis/host/Value.h"
#include "clang/AST/ASTContext.h"

namespace cudalint::host {

constexpr int64_t PointerSize = 8;

/// In bytes; 0 if the type has no fixed size.
int64_t sizeOf(const clang::ASTContext &AST, clang::QualType Type);

/// A struct or an array: something that is handled through its address.
bool isAggregate(clang::QualType Type);

/// What Value::Pointee holds for a pointer to this type.
const clang::Type *elementOf(clang::QualType Type);

/// The address of a member, given that of its struct.
Value member(const Value &Struct, const clang::FieldDecl &Field);
const clang::FieldDecl *fieldNamed(clang::QualType Struct,
                                   llvm::StringRef Name);

/// The call operator of a lambda or functor, if it has just one.
const clang::FunctionDecl *callOperator(const clang::CXXRecordDecl &Class);

/// Empty for a virtual base.
std::optional<int64_t> baseOffset(const clang::CXXRecordDecl *Derived,
                                  const clang::CXXBaseSpecifier &Base);

} // namespace cudalint::host

#endif
