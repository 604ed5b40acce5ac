#include "checks/Lint.h"
#include "driver/parse/Parse.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Rewrite/Core/Rewriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/GlobPattern.h"

using namespace cudalint;
using namespace llvm;

int main(int Count, char **Words) {
  Inputs Asked;
  std::string Export;
  StringRef Checks;
  bool Fix = false;
  for (int I = 1; I < Count; ++I) {
    StringRef Word = Words[I];
    if (Word == "--") {
      Asked.Flags.assign(Words + I + 1, Words + Count);
      break;
    }
    if (Word.consume_front("--checks="))
      Checks = Word;
    else if (Word.consume_front("--cuda-path="))
      Asked.CudaPath = Word;
    else if (Word.consume_front("--export-compile-commands="))
      Export = Word;
    else if (Word == "-p" && I + 1 < Count)
      Asked.Database = Words[++I];
    else if (Word == "--verbose")
      Asked.Verbose = true;
    else if (Word == "--fix")
      Fix = true;
    else
      Asked.Paths.emplace_back(Word);
  }
  const ExitOnError Must("cuda-lint: error: ", 2);
  std::vector<const RuleInfo *> Rules;
  for (const RuleInfo &Info : allRules()) {
    bool On = Info.Set == RuleSet::Default;
    for (StringRef Glob : split(Checks, ',')) {
      const bool Off = Glob.consume_front("-");
      if (Must(GlobPattern::create(Glob)).match(Info.Name))
        On = !Off;
    }
    if (On)
      Rules.push_back(&Info);
  }
  const std::vector<Unit> Units = Must(findUnits(Asked));
  if (!Export.empty()) {
    Must(exportCompileCommands(Units, Export));
    return 0;
  }
  StringSet<> Seen;
  bool Incomplete = false;
  for (const Unit &Source : Units) {
    std::map<std::string, std::string> Fixed;
    const ParseOutcome Outcome = parseUnit(Source, [&](clang::ASTContext &AST) {
      clang::SourceManager &Sources = AST.getSourceManager();
      clang::Rewriter Editor(Sources, AST.getLangOpts());
      auto Where = [&](clang::SourceLocation Loc) {
        return Sources.getFileLoc(Loc).printToString(Sources);
      };
      for (const Finding &Found : lint(AST, Rules, {}).Findings) {
        if (!Seen.insert(Where(Found.Loc) + Found.Rule->Name.str()).second)
          continue;
        outs() << Where(Found.Loc) << ": warning: " << Found.Message << " ["
               << Found.Rule->Name << "]\n";
        for (const Note &Each : Found.Notes)
          outs() << Where(Each.Loc) << ": note: " << Each.Text << "\n";
        for (const clang::FixItHint &Hint : Found.Fixes)
          Editor.ReplaceText(Hint.RemoveRange, Hint.CodeToInsert);
      }
      for (auto It = Editor.buffer_begin(); It != Editor.buffer_end(); ++It)
        Fixed[Sources.getFileEntryRefForID(It->first)->getName().str()].assign(
            It->second.begin(), It->second.end());
    });
    if (Fix)
      for (const auto &[File, Text] : Fixed)
        Must(writeToOutput(File, [&](raw_ostream &Out) {
          Out << Text;
          return Error::success();
        }));
    if (Outcome.Status != FileStatus::Analysed) {
      Incomplete = true;
      errs() << Source.File << ": not fully analysed: " << Outcome.Place << ": "
             << Outcome.Cause << "; " << Outcome.Remedy << "\n";
    }
  }
  return Incomplete ? 2 : !Seen.empty();
}
