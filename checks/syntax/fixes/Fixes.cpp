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

Repair propose(Repairer Mend, const Site &At) {
  const Edits Hints = Mend(At);
  if (Hints.empty() || At.Texts.hasDirective(At.statement()))
    return {};
  Repair Result;
  for (const FixItHint &Hint : Hints) {
    Result.Edits.push_back(
        {inFile(Hint.RemoveRange, At.AST), Hint.CodeToInsert});
    if (Result.Edits.back().Old.File.empty())
      return {};
  }
  Result.Statement =
      inFile(At.Texts.sources().getExpansionRange(At.statement()), At.AST);
  return Result;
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
          add(*Each, Site(Function, *Code, *Parents, Texts));
        }
    });
  }

private:
  void add(const Fault &Wanted, const Site &At) {
    const auto [Known, IsFirst] = Found.try_emplace(Wanted);
    Repair &Agreed = Known->second;
    if (!IsFirst && Agreed.Edits.empty())
      return;
    Repair Proposed = propose(repairerOf(Wanted.first), At);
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

bool hasRepairs(const RuleInfo &Rule) { return repairerOf(Rule.Name); }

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
