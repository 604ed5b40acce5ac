#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_CONTAINERS_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_CONTAINERS_H

#include "checks/analysis/host/Interpreter.h"

namespace cudalint::host {

/// Models the containers, smart pointers and iterators of the standard library
/// and Thrust, whose bodies are not read. Each keeps its pointer in its first
/// word, and a container its length in the second.
class Containers {
public:
  explicit Containers(Interpreter &Machine)
      : Machine(Machine), World(Machine.World), AST(Machine.AST) {}

  /// Empty if the callee has no model.
  std::optional<Value> call(const Invocation &Made);
  /// Builds a std::initializer_list of an array.
  void initialiseList(const Value &Into, const clang::Expr &Array);

  struct Class {
    enum Family { None, Vector, Array, List, Owner, Cursor } Is = None;
    const clang::ClassTemplateSpecializationDecl *Declaration = nullptr;
    clang::QualType Element;
    Space In = Space::Unknown;
  };
  static Class classOf(const clang::CXXRecordDecl *Record);

private:
  // Containers.cpp
  std::optional<Value> callSequence(const Class &Of, const Invocation &Made);
  std::optional<Value> changeVector(const Class &Of, const Invocation &Made);
  void fillVector(const Class &Of, const Invocation &Made);
  Value elements(const Class &Of, const Value &Sequence);
  Value length(const Class &Of, const Value &Sequence);
  Value resize(const Class &Of, const Invocation &Made, const Value &Length);

  // Algorithms.cpp
  void runAlgorithm(const Invocation &Made);
  void runThrustAlgorithm(const Invocation &Made);
  void runCubAlgorithm(const Invocation &Made,
                       const clang::CXXRecordDecl &Family);
  std::optional<Value> rawAddress(const Argument &Iterator);
  void useOnDevice(const Invocation &Made, const llvm::Twine &Name,
                   const Argument &Used);

  // Pointers.cpp
  std::optional<Value> callFunction(const Invocation &Made);
  std::optional<Value> callPointer(const Class &Of, const Invocation &Made,
                                   const Value &Self,
                                   llvm::ArrayRef<Argument> Rest);
  std::optional<Value> callOwner(const Class &Of, const Invocation &Made);
  void dispose(const Class &Of, const Invocation &Made);
  Value make(const Invocation &Made);
  /// Gives an address back as the call's pointer, reference or wrapper.
  Value give(const Invocation &Made, Value Address, clang::QualType Element);
  Value held(const Value &Wrapper) {
    return Machine.peek(Wrapper, AST.VoidPtrTy);
  }
  Value scalar(const Argument &Given) {
    return Given.Written->isGLValue()
               ? Machine.peek(Given.Is, Given.Written->getType())
               : Given.Is;
  }

  Interpreter &Machine;
  Memory &World;
  clang::ASTContext &AST;
};

} // namespace cudalint::host

#endif
