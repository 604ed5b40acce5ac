#include "driver/run/LowerUnit.h"
#include "checks/ir/Serialise.h"
#include "checks/lower/Lower.h"
#include "checks/syntax/Check.h"
#include "checks/syntax/fixes/Fixes.h"
#include "driver/commands/SourceTree.h"
#include "driver/result/Recorder.h"
#include "driver/run/UnitCode.h"
#include "driver/run/UnitKey.h"
#include "driver/support/Compression.h"
#include "driver/support/CpuTimer.h"
#include "driver/support/Files.h"
#include "driver/support/Hash.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudalint {
namespace {

uint32_t architectureOf(const clang::Preprocessor &Tokens) {
  uint32_t Number = 0;
  const clang::MacroInfo *Macro =
      Tokens.getMacroInfo(Tokens.getIdentifierInfo("__CUDA_ARCH__"));
  if (Macro && Macro->getNumTokens() == 1)
    to_integer(Tokens.getSpelling(Macro->getReplacementToken(0)), Number);
  return Number;
}

/// Whether another file may define what it calls, or use its variables.
bool sharesNames(const ir::Module &M) {
  const auto IsPublic = [](const ir::Symbol &Is) {
    return !Is.IsSystem && Is.Links != ir::Linkage::Internal;
  };
  return any_of(M.Functions,
                [&](const ir::Function &F) {
                  return IsPublic(F.Is) && !F.isDefined() && !F.IsImplicit;
                }) ||
         any_of(M.Globals, [&](const ir::Global &G) {
           return IsPublic(G.Is) && !G.Owner &&
                  (!G.IsDefined || G.Space == ir::MemorySpace::Host);
         });
}

class UnitLowering {
public:
  explicit UnitLowering(const Job &Work)
      : Work(Work), Paths{projectRoot(Work.Source.File)} {
    Result.File = Work.Source.File;
    Result.IsSupporting = Work.IsSupporting;
    Result.StandsAlone = true;
  }

  LoweredUnit run(ParseOptions Parsing) {
    clang::CompilerInstance *Compiler = nullptr;
    const auto Started = [&](clang::CompilerInstance &New) { Compiler = &New; };
    Parsing.Started = Started;
    Parsing.DefersBodies = true;
    double Whole = 0, AfterParsing = 0;
    {
      const CpuTimer Timer(Whole);
      Result.Outcome = parseUnit(
          Work.Source, Parsing, [&](clang::ASTContext &AST, ir::Side Compiled) {
            const CpuTimer Timer(AfterParsing);
            addUserFiles(AST.getSourceManager());
            addModule(*Compiler, Compiled);
            addSyntax(AST, Compiled);
          });
    }
    Seconds["parse"] = Whole - AfterParsing;
    LoweredUnit Unit = finish();
    Unit.Result.Seconds = std::move(Seconds);
    return Unit;
  }

private:
  void addUserFiles(const clang::SourceManager &Sources) {
    for (unsigned I = 0; I < Sources.local_sloc_entry_size(); ++I) {
      const clang::SrcMgr::SLocEntry &Entry = Sources.getLocalSLocEntry(I);
      if (!Entry.isFile() || isSystem(Entry.getFile().getFileCharacteristic()))
        continue;
      const clang::SrcMgr::ContentCache &Content =
          Entry.getFile().getContentCache();
      if (!Content.OrigEntry)
        continue;
      const std::string Path =
          Sources.getFileManager().getCanonicalName(*Content.OrigEntry).str();
      if (const auto [Known, IsNew] = TextHashes.try_emplace(Path); IsNew)
        Known->second =
            stableHash(Content.getBufferDataIfLoaded().value_or(""));
    }
  }

  void addModule(clang::CompilerInstance &Compiler, ir::Side Compiled) {
    ir::Module M;
    {
      const CpuTimer Timer(Seconds["lower"]);
      M = lower::lowerTree(Compiler.getASTContext(), &Compiler.getSema(),
                           Compiled);
    }
    const CpuTimer Timer(Seconds["store"]);
    M.Path = Work.Source.File;
    // Each variant's first tree is the host's.
    HostTrees += Compiled != ir::Side::Device;
    M.Variant = std::max(HostTrees, 1U) - 1;
    if (Compiled == ir::Side::Device)
      M.Architecture = architectureOf(Compiler.getPreprocessor());
    Result.StandsAlone &= !sharesNames(M);
    forEachPath(M, Paths.shortener());
    Code.Modules.push_back(ir::write(M));
  }

  void addSyntax(clang::ASTContext &AST, ir::Side Compiled) {
    const CpuTimer Timer(Seconds["syntax"]);
    const syntax::Functions Functions = syntax::userFunctions(AST);
    Code.Functions.add(Functions);
    if (Work.NeedsAllRepairs)
      fixes::findAllRepairs(Functions, Work.Rules, Code.Repairs);
    const syntax::Findings Found =
        syntax::check(Functions, Compiled, Work.Rules, Work.Options);
    Found.Places->Path = Work.Source.File;
    Recorder Converter(Sources);
    Converter.introduce(*Found.Places, Code.Functions);
    for (const Finding &Each : Found.All)
      Result.Findings.push_back(Converter.record(Each));
    for (const auto &[Rule, Elapsed] : Found.RuleSeconds)
      Seconds[Rule.str()] += Elapsed;
  }

  LoweredUnit finish() {
    const CpuTimer Timer(Seconds["store"]);
    keepEachCauseOnce(Result.Findings);
    append_range(Result.UserFiles, make_first_range(TextHashes));
    Result.StandsAlone &= Result.UserFiles.size() <= 1;
    LoweredUnit Unit{.Result = Result, .Root = Paths.Root};
    if (Code.Modules.empty())
      return Unit;
    std::erase_if(Code.Repairs,
                  [](const auto &Each) { return Each.second.empty(); });
    forEachPath(Code.Repairs, Paths.shortener());
    forEachPath(Code.Functions.ByFile, Paths.shortener());
    forEachPath(Result, Paths.shortener());
    forEachPath(TextHashes, Paths.shortener());
    Unit.Code = compressed(pack(Code));
    Unit.Hash =
        stableHash(stableHash(Unit.Code) + pack(Result) + pack(TextHashes));
    return Unit;
  }

  const Job &Work;
  const PortablePaths Paths;
  FileResult Result;
  PackedCode Code;
  SourceFiles Sources;
  /// By the path of each of the user's files.
  std::map<std::string, std::string> TextHashes;
  std::map<std::string, double> Seconds;
  uint32_t HostTrees = 0;
};

} // namespace

LoweredUnit lowerUnit(const Job &Work, ParseOptions Parsing) {
  return UnitLowering(Work).run(Parsing);
}

} // namespace cudalint
