#include "checks/tidy/SideFilter.h"
#include "checks/dialect/Attributes.h"
#include "checks/dialect/Sides.h"
#include "checks/syntax/Functions.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cudalint {
namespace {

/// Finds the device's functions, templates among them.
struct DeviceCodeFinder : DynamicRecursiveASTVisitor {
  bool TraverseDecl(Decl *D) override {
    return !D ||
           D->getASTContext().getSourceManager().isInSystemHeader(
               D->getLocation()) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }
  bool VisitFunctionDecl(FunctionDecl *Function) override {
    if (syntax::isDeviceOnly(*Function))
      Ranges.push_back(Function->getSourceRange());
    return true;
  }
  bool VisitLambdaExpr(LambdaExpr *Lambda) override {
    if (syntax::isDeviceOnly(*Lambda->getCallOperator()))
      Ranges.push_back(Lambda->getSourceRange());
    return true;
  }

  std::vector<SourceRange> Ranges;
};

} // namespace

SideFilter::SideFilter(Preprocessor &Tokens)
    : Tokens(Tokens), Next(*Tokens.getDiagnostics().getClient()),
      Owned(Tokens.getDiagnostics().takeClient()) {}

SideFilter &SideFilter::install(Preprocessor &Tokens) {
  auto *Filter = new SideFilter(Tokens);
  Tokens.getDiagnostics().setClient(Filter, /*ShouldOwnClient=*/true);
  return *Filter;
}

SideFilter::Fate SideFilter::fateOf(DiagnosticsEngine::Level Level,
                                    const Diagnostic &Info) const {
  if (Released)
    return Passed;
  if (Level == DiagnosticsEngine::Note)
    return Last;
  if (Level == DiagnosticsEngine::Fatal || Info.getLocation().isInvalid())
    return Passed;
  if (Info.getDiags()->getDiagnosticIDs()->isWarningOrExtension(Info.getID()))
    return Tokens.isMacroDefined(HostSideMacro) ? Held : Passed;
  return Tokens.isMacroDefined(DeviceSideMacro) &&
                 Tokens.getSourceManager().isInSystemHeader(Info.getLocation())
             ? Dropped
             : Passed;
}

void SideFilter::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                  const Diagnostic &Info) {
  Last = fateOf(Level, Info);
  if (Last == Held)
    Warnings.emplace_back(Level, Info);
  if (Last != Passed)
    return;
  // The next client may drop it too.
  Next.HandleDiagnostic(Level, Info);
  NumErrors = Next.getNumErrors();
  NumWarnings = Next.getNumWarnings();
}

void SideFilter::release(ASTContext &AST) {
  Released = true;
  if (Warnings.empty())
    return;
  restoreCudaAttributes(AST);
  DeviceCodeFinder Device;
  Device.TraverseAST(AST);
  const SourceManager &Sources = AST.getSourceManager();
  bool Keep = true;
  for (const StoredDiagnostic &Each : Warnings) {
    if (Each.getLevel() != DiagnosticsEngine::Note)
      Keep = llvm::none_of(Device.Ranges, [&](SourceRange Range) {
        const CharSourceRange Code = Sources.getExpansionRange(Range);
        return Code.isValid() &&
               Sources.isPointWithin(
                   Sources.getExpansionLoc(Each.getLocation()), Code.getBegin(),
                   Code.getEnd());
      });
    if (Keep)
      Tokens.getDiagnostics().Report(Each);
  }
}

} // namespace cudalint
