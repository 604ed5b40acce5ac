#include "checks/analysis/Program.h"
#include "checks/analysis/device/Limits.h"
#include "checks/analysis/host/Launch.h"
#include "checks/rules/KernelRule.h"

using namespace clang;

namespace cudalint {
namespace {

class SharedWithoutOptIn : public KernelRule {
public:
  using KernelRule::KernelRule;

  void onLaunch(const host::Launch &Made) override {
    const int64_t Dynamic = Made.SharedBytes.constant().value_or(0);
    if (Dynamic <= Made.SharedOptIn)
      return;
    const int64_t Static = staticBytes(Made.Kernel->getBody());
    if (Dynamic <= device::MaxSharedWithoutOptIn - Static)
      return;
    reportLaunch(
        Made, Made.SharedWritten,
        llvm::formatv(
            "the launch asks for {0} bytes of shared memory{1}, but the limit "
            "is {2} until cudaFuncSetAttribute raises "
            "cudaFuncAttributeMaxDynamicSharedMemorySize for this kernel",
            Dynamic,
            Static ? llvm::formatv(" beside the kernel's own {0}", Static).str()
                   : "",
            Made.SharedOptIn ? Made.SharedOptIn
                             : device::MaxSharedWithoutOptIn),
        {{Made.SharedBytes.Origin, "the size comes from here"}});
  }

private:
  /// Only variables of the outermost scope, since no branch can remove them.
  int64_t staticBytes(const Stmt *Body) const {
    int64_t Total = 0;
    if (!Body)
      return Total;
    for (const Stmt *Each : Body->children())
      if (const auto *Declarations = dyn_cast_or_null<DeclStmt>(Each))
        for (const Decl *Declared : Declarations->decls())
          if (const auto *Variable = dyn_cast<VarDecl>(Declared);
              Variable && isShared(*Variable) && Variable->isUsed() &&
              !Variable->hasExternalStorage() && !Variable->isInvalidDecl())
            Total +=
                ast().getTypeSizeInChars(Variable->getType()).getQuantity();
    return Total;
  }
};

} // namespace

CUDA_DEFINE_RULE(SharedWithoutOptIn)

} // namespace cudalint
