#ifndef CUDA_LINT_CHECKS_EXECUTE_SETUP_H
#define CUDA_LINT_CHECKS_EXECUTE_SETUP_H

#include "checks/execute/Effects.h"

namespace cudalint::execute {

/// What a user of a library must have called before a root, for the root's
/// fields and globals to hold anything.
struct Setup {
  /// The class of the root's parameter that carries the state, or none.
  ir::TypeRef Carrier;
  /// A constructor or factory first, if there is one.
  std::vector<FunctionRef> Sequence;
  /// Each of these might have run too, or in place of the constructor. A
  /// finding must hold whichever did.
  std::vector<FunctionRef> Others;
  /// For a root that releases something: the destructor or its like, which runs
  /// later and must not release it again.
  FunctionRef Teardown;
  /// The constructor can set what the rest of the sequence sets, so a finding
  /// must hold after it alone too.
  bool MakerSuffices = false;
  /// The library selects its device anew in each call.
  bool SelectsDevice = false;
};

/// Whether a function builds an object of the class, or hands one out.
bool makes(FunctionRef F, ir::TypeRef Class);

class Setups {
public:
  /// Entries are the functions that nothing in sight calls.
  Setups(Survey &Known, Effects &Does, llvm::ArrayRef<FunctionRef> Entries);

  /// The sequence is empty if there is nothing to set up, or too many ways to.
  const Setup &of(FunctionRef Root);

private:
  std::vector<FunctionRef> peersOf(ir::TypeRef Class, FunctionRef Root) const;
  FunctionRef teardownOf(FunctionRef Root, const Setup &Plan,
                         llvm::ArrayRef<FunctionRef> Peers);
  bool mayServeHostObjects(FunctionRef Root, const Setup &Plan) const;
  Setup plan(FunctionRef Root, ir::TypeRef Class);
  void addWriters(Setup &Plan, llvm::ArrayRef<FunctionRef> Peers,
                  VariableSet Needed);
  bool selectsInEachCall(const Setup &Plan, llvm::ArrayRef<FunctionRef> Peers,
                         FunctionRef Root);

  Survey &Known;
  Effects &Does;
  std::vector<FunctionRef> Entries;
  /// The functions that take or make a class, by its key.
  std::map<uint64_t, std::vector<FunctionRef>> ByClass;
  std::map<uint64_t, FunctionRef> Destructors;
  std::map<const ir::Function *, Setup> Plans;
};

} // namespace cudalint::execute

#endif
