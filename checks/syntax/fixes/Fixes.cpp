#include "checks/syntax/fixes/Fixes.h"
#include "checks/syntax/fixes/Repairs.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint::fixes {
namespace {

using Repairer = Edits (*)(const Site &);

Repairer repairerOf(StringRef Rule) {
  return llvm::StringSwitch<Repairer>(Rule)
      .Case("cuda-comma-in-dim3", constructDim3)
      .Case("cuda-index-overflow", widenProducts)
      .Case("cuda-late-widening", widenProducts)
      .Case("cuda-memcpy-on-symbol", useSymbolForm)
      .Case("cuda-not-a-symbol", nameSymbol)
      .Case("cuda-wrong-copy-direction", correctDirection)
      .Case("cuda-wrong-release", matchAllocator)
      .Default(nullptr);
}

/// For a rule that reports a function's name, or one of its parameters.
using FunctionRepairer = Edits (*)(const FunctionDecl &, const NamedDecl &,
                                   SourceTexts &);

FunctionRepairer functionRepairerOf(StringRef Rule) {
  return llvm::StringSwitch<FunctionRepairer>(Rule)
      .Case("cuda-torch-default-stream", useCurrentStream)
      .Case("cuda-torch-missing-guard", addDeviceGuard)
      .Default(nullptr);
}

/// Has no file unless the range lies in the text of one of the user's.
FileRange inFile(CharSourceRange Range, const ASTContext &AST) {
  const SourceManager &Sources = AST.getSourceManager();
  Range = Lexer::makeFileCharRange(Range, Sources, AST.getLangOpts());
  if (Range.isInvalid() || Sources.isInSystemHeader(Range.getBegin()))
    return {};
  const auto [Id, Offset] = Sources.getDecomposedLoc(Range.getBegin());
  return {syntax::pathOf(Id, Sources).str(), Offset,
          Sources.getFileOffset(Range.getEnd()) - Offset};
}

FileRange inFile(const Stmt &Code, const ASTContext &AST) {
  return inFile(CharSourceRange::getTokenRange(Code.getSourceRange()), AST);
}

/// Implicit casts and the like share their range with an operand.
bool isInnermost(const Expr &Code) {
  return llvm::none_of(Code.children(), [&](const Stmt *Child) {
    return Child && Child->getSourceRange() == Code.getSourceRange();
  });
}

/// Empty if an edit lies in no file of the user's.
Repair repairOf(const Edits &Hints, const ASTContext &AST) {
  Repair Result;
  for (const FixItHint &Hint : Hints) {
    Result.Edits.push_back({inFile(Hint.RemoveRange, AST), Hint.CodeToInsert});
    if (Result.Edits.back().Old.File.empty())
      return {};
  }
  return Result;
}

Repair propose(Repairer Mend, const Site &At) {
  const Edits Hints = Mend ? Mend(At) : Edits();
  if (Hints.empty() || At.Texts.hasDirective(At.statement()))
    return {};
  Repair Result = repairOf(Hints, At.AST);
  Result.Statement =
      inFile(At.Texts.sources().getExpansionRange(At.statement()), At.AST);
  return Result;
}

/// Visits the function's name and its parameters' names.
void forEachName(const FunctionDecl &Function,
                 llvm::function_ref<void(const NamedDecl &, FileRange)> Visit) {
  const auto Name = [&](const NamedDecl &Each) {
    Visit(Each, inFile(CharSourceRange::getTokenRange(Each.getLocation()),
                       Function.getASTContext()));
  };
  Name(Function);
  for (const ParmVarDecl *Each : Function.parameters())
    Name(*Each);
}

class RepairFinder {
public:
  RepairFinder(const ASTContext &AST, const std::set<Fault> &Wanted,
               std::map<Fault, Repair> &Found)
      : AST(AST), Texts(AST), Found(Found) {
    for (const Fault &Each : Wanted)
      ByOffset.emplace(Each.second.Offset, &Each);
  }

  void search(const FunctionDecl &Function) {
    const SourceManager &Sources = AST.getSourceManager();
    forEachName(Function, [&](const NamedDecl &Named, const FileRange &At) {
      for (const Fault *Each : llvm::make_second_range(
               llvm::make_range(ByOffset.equal_range(At.Offset))))
        if (const FunctionRepairer Mend = functionRepairerOf(Each->first);
            Mend && Each->second == At)
          add(*Each,
              [&] { return repairOf(Mend(Function, Named, Texts), AST); });
    });
    std::optional<ParentMap> Parents;
    syntax::forEachPart(*Function.getBody(), [&](const Stmt &Part) {
      const auto *Code = dyn_cast<Expr>(&Part);
      if (!Code)
        return;
      const auto Near = llvm::make_range(ByOffset.equal_range(
          Sources.getFileOffset(Sources.getFileLoc(Code->getBeginLoc()))));
      if (Near.empty() || !isInnermost(*Code))
        return;
      const FileRange Range = inFile(*Code, AST);
      for (const Fault *Each : llvm::make_second_range(Near))
        if (Each->second == Range) {
          if (!Parents)
            Parents.emplace(Function.getBody());
          add(*Each, [&] {
            return propose(repairerOf(Each->first),
                           Site(Function, *Code, *Parents, Texts));
          });
        }
    });
  }

private:
  void add(const Fault &Wanted, llvm::function_ref<Repair()> Propose) {
    const auto [Known, IsFirst] = Found.try_emplace(Wanted);
    Repair &Agreed = Known->second;
    if (!IsFirst && Agreed.Edits.empty())
      return;
    Repair Proposed = Propose();
    if (IsFirst)
      Agreed = std::move(Proposed);
    else if (Proposed.Edits != Agreed.Edits)
      Agreed = {};
  }

  const ASTContext &AST;
  SourceTexts Texts;
  std::map<Fault, Repair> &Found;
  std::multimap<unsigned, const Fault *> ByOffset;
};

/// A quick test that leaves out most of what has no repair.
bool mayRepair(Repairer Mend, const Expr &Code) {
  if (Mend == widenProducts)
    return holdsNarrowProduct(Code);
  const auto *List = dyn_cast<ParenExpr>(&Code);
  const auto *Comma =
      List ? dyn_cast<BinaryOperator>(List->getSubExpr()) : nullptr;
  return Mend == constructDim3 && Comma && Comma->isCommaOp();
}

} // namespace

bool hasRepairs(const RuleInfo &Rule) {
  return repairerOf(Rule.Name) || functionRepairerOf(Rule.Name);
}

bool suggestsOtherCause(const RuleInfo &Rule, const RuleInfo &Other,
                        bool IsNote) {
  const Repairer Mend = repairerOf(Rule.Name);
  // A status that nobody checks causes no fault.
  if (repairerOf(Other.Name) == Mend || Other.Family == "status")
    return false;
  if (Other.Family == Rule.Family)
    return true;
  // These two mend one expression, whatever the statement does with it.
  return !IsNote && Mend != constructDim3 && Mend != widenProducts;
}

void findRepairs(const syntax::Functions &Code, const std::set<Fault> &Wanted,
                 std::map<Fault, Repair> &Found) {
  if (Code.empty() || Wanted.empty())
    return;
  RepairFinder Finder(Code.front()->getASTContext(), Wanted, Found);
  for (const FunctionDecl *Function : Code)
    Finder.search(*Function);
}

std::set<Fault> possibleFaults(const syntax::Functions &Code,
                               ArrayRef<const RuleInfo *> Rules) {
  std::vector<std::pair<StringRef, Repairer>> Repairers;
  for (const RuleInfo *Rule : Rules)
    if (const Repairer Mend = repairerOf(Rule->Name))
      Repairers.emplace_back(Rule->Name, Mend);
  std::set<Fault> Faults;
  for (const FunctionDecl *Function : Code) {
    const auto Add = [&](StringRef Rule, const Expr &Reported) {
      if (FileRange At = inFile(Reported, Function->getASTContext());
          !At.File.empty())
        Faults.emplace(Rule, std::move(At));
    };
    for (const RuleInfo *Rule : Rules)
      if (functionRepairerOf(Rule->Name) &&
          usesTorch(Function->getASTContext()))
        forEachName(*Function, [&](const NamedDecl &, FileRange At) {
          if (!At.File.empty())
            Faults.emplace(Rule->Name, std::move(At));
        });
    syntax::forEachPart(*Function->getBody(), [&](const Stmt &Part) {
      const ApiCall Call = asApiCall(&Part);
      for (const auto &[Rule, Mend] : Repairers)
        if (Call && Mend != widenProducts && Mend != constructDim3)
          for (const Expr *Argument : Call.Written->arguments())
            Add(Rule, *Argument);
        else if (isa<Expr>(Part) && mayRepair(Mend, cast<Expr>(Part)))
          Add(Rule, cast<Expr>(Part));
    });
  }
  return Faults;
}

} // namespace cudalint::fixes
