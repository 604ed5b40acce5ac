#include "checks/tidy/Lint.h"
#include "checks/Analysis.h"
#include "checks/link/Link.h"
#include "checks/lower/Lower.h"
#include "checks/syntax/fixes/Fixes.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace cudalint {

static fixes::Fault faultOf(const Finding &Found) {
  return fixes::faultOf(*Found.Rule, rangeOf(Found.FixAt.value_or(Found.At)));
}

static bool liesIn(ir::Location At, const fixes::FileRange &Range) {
  if (!At)
    return false;
  const ir::Span &Own = (*At.In)[At.Span];
  return Range.contains((*At.In)[Own.File].Path, Own.Offset);
}

static void markWhatDiffersOnDevice(ir::Module &Code,
                                    const SourceManager &Sources) {
  for (ir::Function &F : Code.Functions) {
    if (!F.Extent || F.Space == ir::ExecutionSpace::Host)
      continue;
    const fixes::FileRange Range = rangeOf({&Code, F.Extent});
    if (const auto File =
            Sources.getFileManager().getOptionalFileRef(Range.File))
      F.DiffersOnDevice = Sources.getBufferData(Sources.translateFile(*File))
                              .substr(Range.Offset, Range.Length)
                              .contains("__CUDA_ARCH__");
  }
}

TreeLint::TreeLint(ASTContext &AST, Sema *Semantics, ir::Side Compiled,
                   ArrayRef<const RuleInfo *> Rules,
                   const AnalysisOptions &Options) {
  // The lowering instantiates members that the program may never use.
  DiagnosticsEngine &Errors = AST.getDiagnostics();
  const bool WasSilent = Errors.getSuppressAllDiagnostics();
  Errors.setSuppressAllDiagnostics(true);
  // No other tree is at hand, so this one gives both launches and kernels.
  Code = lower::lowerTree(AST, Semantics, ir::Side::Both);
  Errors.setSuppressAllDiagnostics(WasSilent);
  const SourceManager &Sources = AST.getSourceManager();
  Code.Path = syntax::pathOf(Sources.getMainFileID(), Sources);
  if (Compiled == ir::Side::Host)
    markWhatDiffersOnDevice(Code, Sources);
  execute(Rules, Options);
  if (Compiled != ir::Side::Both)
    keepSide(Compiled);

  const syntax::Functions Functions = syntax::userFunctions(AST);
  OfSyntax = syntax::check(Functions, Compiled, Rules, Options);
  llvm::append_range(Findings, OfSyntax.All);
  std::set<fixes::Fault> Wanted;
  for (const Finding &Found : Findings)
    // clang-tidy knows no unsafe fixes, and would apply them with the rest.
    if (fixes::hasRepairs(*Found.Rule) &&
        !fixes::hasUnsafeFix(Found.Rule->Name))
      Wanted.insert(faultOf(Found));
  fixes::findRepairs(Functions, Wanted, Repairs);
}

void TreeLint::execute(ArrayRef<const RuleInfo *> Rules,
                       const AnalysisOptions &Options) {
  const link::ObjectFile File({&Code});
  for (const link::Program &Each : link::findPrograms(File)) {
    Analysis Whole(Each, Options.UserFunctions);
    Reached SoFar;
    for (std::vector<Root> Roots; !(Roots = Whole.nextRoots(SoFar)).empty();)
      for (const Root &From : Roots) {
        const RootResult Result = Whole.run(From, Rules, Options);
        add(SoFar, Result.Blocks);
        llvm::append_range(Findings, Result.Findings);
        llvm::append_range(OverBudget, Result.OverBudget);
      }
  }
  std::erase_if(Findings, [](const Finding &Found) { return !Found.At; });
  std::erase_if(OverBudget, [](const Note &Function) { return !Function.At; });
}

/// The other side's parse reports the rest.
void TreeLint::keepSide(ir::Side Compiled) {
  std::set<fixes::FileRange> DeviceCode;
  for (const ir::Function &F : Code.Functions)
    if (F.Extent && (F.Space == ir::ExecutionSpace::Device ||
                     F.Space == ir::ExecutionSpace::Kernel))
      DeviceCode.insert(rangeOf({&Code, F.Extent}));
  const auto IsOnDevice = [&](ir::Location At) {
    return llvm::any_of(DeviceCode,
                        [&](const auto &Range) { return liesIn(At, Range); });
  };
  std::erase_if(Findings, [&](const Finding &Found) {
    // These judge a kernel's threads, also in functions that both sides share.
    if (llvm::is_contained({"barrier", "index", "race", "warp"},
                           Found.Rule->Family) ||
        IsOnDevice(Found.At))
      return Compiled == ir::Side::Host;
    // A launch may be at fault for code that only the device's tree has.
    return Compiled == ir::Side::Device &&
           (Found.Rule->Family != "launch" ||
            llvm::none_of(Found.Notes, [&](const Note &Each) {
              return IsOnDevice(Each.At);
            }));
  });
}

ArrayRef<fixes::Replacement> TreeLint::fixOf(const Finding &Found) const {
  const auto Known = Repairs.find(faultOf(Found));
  const fixes::Repair *Mend =
      Known == Repairs.end()
          ? nullptr
          : fixes::choose(Known->second, rangeOf(Found.Counterpart));
  if (!Mend)
    return {};
  const auto Blocks = [&](const Finding &Other, ir::Location At, bool IsNote) {
    return liesIn(At, Mend->Statement) &&
           fixes::suggestsOtherCause(*Found.Rule, *Other.Rule, IsNote);
  };
  for (const Finding &Other : Findings)
    if (Blocks(Other, Other.At, /*IsNote=*/false) ||
        llvm::any_of(Other.Notes, [&](const Note &Each) {
          return Blocks(Other, Each.At, /*IsNote=*/true);
        }))
      return {};
  return Mend->Edits;
}

} // namespace cudalint
