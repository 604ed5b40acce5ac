#ifndef CUDA_LINT_DRIVER_PARSE_SYSTEMBODIES_H
#define CUDA_LINT_DRIVER_PARSE_SYSTEMBODIES_H

#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class CXXRecordDecl;
} // namespace clang

namespace cudalint {

/// Skips the bodies of functions in system headers, which no analysis enters.
class SystemBodies : public clang::SemaConsumer {
public:
  /// Without SkipAll, skips only those that the user may define anew.
  explicit SystemBodies(bool SkipAll) : SkipAll(SkipAll) {}

  void InitializeSema(clang::Sema &Semantics) override {
    this->Semantics = &Semantics;
  }
  bool shouldSkipFunctionBody(clang::Decl *Function) override;
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  void HandleCXXImplicitFunctionInstantiation(clang::FunctionDecl *) override;

protected:
  /// Instantiates the members of the user's class templates that a skipped body
  /// may have called, such as the operator() of a functor given to Thrust.
  void instantiateCallbacks();

  clang::Sema *Semantics = nullptr;

private:
  bool SkipAll;
  std::vector<clang::FunctionDecl *> Replaceable;
  llvm::SetVector<clang::CXXRecordDecl *> HandedOver;
};

} // namespace cudalint

#endif
