#include "checks/syntax/fixes/Fixes.h"
#include "checks/lower/Cuda.h"
#include "checks/syntax/fixes/Repairs.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include <variant>

using namespace clang;

namespace cudalint::fixes {
namespace {

bool isApiArgument(const Site &At) {
  return bool(asApiCall(At.parent(&At.converted())));
}

bool isApiCallOrArgument(const Site &At) {
  return asApiCall(&At.Reported) || isApiArgument(At);
}

bool isCommaList(const Site &At) { return isa<ParenExpr>(At.Reported); }

bool isEnumerator(const Site &At) {
  return isa<DeclRefExpr>(At.Reported) &&
         At.Reported.getType()->isEnumeralType();
}

bool isOperator(const Site &At) {
  return isa<BinaryOperator, ArraySubscriptExpr, ParenExpr>(At.Reported);
}

bool isInLaunchShape(const Site &At) { return At.launchAround() != nullptr; }

bool isDeviceAccess(const Site &At) {
  if (!syntax::isDeviceOnly(At.Function))
    return false;
  if (const auto *Name = dyn_cast<DeclRefExpr>(&At.Reported)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    return Variable &&
           (Variable->getType()->isReferenceType() ||
            (!Variable->getType()->isArrayType() &&
             lower::memorySpace(*Variable) == ir::MemorySpace::Shared));
  }
  const auto *Binary = dyn_cast<BinaryOperator>(&At.Reported);
  return isa<ArraySubscriptExpr, MemberExpr, UnaryOperator, CallExpr>(
             At.Reported) ||
         (Binary && Binary->isAssignmentOp());
}

using Repairer = Edits (*)(const Site &);
using PairRepairer = Choices (*)(const Site &);
/// For a rule that reports a function's name, or one of its parameters.
using FunctionRepairer = Edits (*)(const FunctionDecl &, const NamedDecl &,
                                   SourceTexts &);

/// One line of Fixes.def.
struct FixInfo {
  StringRef Rule;
  enum { Safe, Unsafe } Applicability;
  std::variant<Repairer, PairRepairer, FunctionRepairer> Mend;
  bool (*IsCandidate)(const Site &);
  enum { Expression, Statement } Reach;
};

constexpr FixInfo AllFixes[] = {
#define CUDA_FIX(Rule, Applicability, Mend, IsCandidate, Reach)                \
  {Rule, FixInfo::Applicability, Mend, IsCandidate, FixInfo::Reach},
#include "checks/syntax/fixes/Fixes.def"
};

const FixInfo *findFix(StringRef Rule) {
  const FixInfo *Found = llvm::find_if(
      AllFixes, [&](const FixInfo &Each) { return Each.Rule == Rule; });
  return Found == std::end(AllFixes) ? nullptr : Found;
}

/// The first line with the rule's repairer, or null.
const FixInfo *sharedFix(StringRef Rule) {
  const FixInfo *Own = findFix(Rule);
  return Own ? llvm::find_if(
                   AllFixes,
                   [&](const FixInfo &Each) { return Each.Mend == Own->Mend; })
             : nullptr;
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

/// New lines end as the line that they are put into does.
std::string newText(const FixItHint &Hint, const SourceManager &Sources) {
  const auto [Id, Offset] =
      Sources.getDecomposedLoc(Sources.getFileLoc(Hint.RemoveRange.getBegin()));
  const bool IsCrLf =
      Sources.getBufferData(Id).substr(Offset).split('\n').first.ends_with(
          "\r");
  const auto Lines =
      llvm::map_range(llvm::split(Hint.CodeToInsert, '\n'),
                      [](StringRef Line) { return Line.rtrim('\r'); });
  return llvm::join(Lines, IsCrLf ? "\r\n" : "\n");
}

/// Empty if an edit lies in no file of the user's.
Repair repairOf(const Edits &Hints, const ASTContext &AST) {
  Repair Result;
  for (const FixItHint &Hint : Hints) {
    FileRange Old = inFile(Hint.RemoveRange, AST);
    if (Old.File.empty())
      return {};
    Result.Edits.push_back(
        {std::move(Old), newText(Hint, AST.getSourceManager())});
  }
  return Result;
}

Alternatives propose(const FixInfo &Fix, const Site &At) {
  const Repairer *Single = std::get_if<Repairer>(&Fix.Mend);
  Choices All = Single ? Choices{{{}, (*Single)(At)}}
                       : std::get<PairRepairer>(Fix.Mend)(At);
  while (!All.empty() && All.back().Changes.empty())
    All.pop_back();
  if (All.empty() || At.Texts.hasDirective(At.statement()))
    return {};
  const auto Expanded = [&](SourceRange Range) {
    return inFile(At.Texts.sources().getExpansionRange(Range), At.AST);
  };
  Alternatives Result;
  for (const Choice &Each : All) {
    Repair &Added = Result.emplace_back(repairOf(Each.Changes, At.AST));
    Added.Statement = Expanded(At.statement());
    if (Single)
      continue;
    Added.Counterpart = Expanded(Each.Counterpart);
    if (Added.Counterpart.File.empty())
      return {};
  }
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
  /// With no Wanted, it tries the fixes on all their candidates.
  RepairFinder(const ASTContext &AST, std::set<const FixInfo *> Fixes,
               const std::set<Fault> *Wanted,
               std::map<Fault, Alternatives> &Found)
      : AST(AST), Texts(AST), Fixes(std::move(Fixes)), Wanted(Wanted),
        Found(Found) {
    if (Wanted)
      for (const Fault &Each : *Wanted)
        Offsets.insert(Each.second.Offset);
  }

  void search(const FunctionDecl &Function) {
    for (const FixInfo *Fix : Fixes)
      if (const auto *Mend = std::get_if<FunctionRepairer>(&Fix->Mend);
          Mend && (Wanted || usesTorch(AST)))
        forEachName(Function, [&](const NamedDecl &Named, FileRange At) {
          add({Fix->Rule.str(), std::move(At)}, [&] {
            Repair Only = repairOf((*Mend)(Function, Named, Texts), AST);
            return Alternatives(!Only.Edits.empty(), Only);
          });
        });
    const SourceManager &Sources = AST.getSourceManager();
    std::optional<Body> Around;
    syntax::forEachPart(*Function.getBody(), [&](const Stmt &Part) {
      const auto *Code = dyn_cast<Expr>(&Part);
      if (!Code || Code->getBeginLoc().isInvalid() ||
          (Wanted && !Offsets.contains(Sources.getFileOffset(
                         Sources.getFileLoc(Code->getBeginLoc())))) ||
          !isInnermost(*Code))
        return;
      if (!Around)
        Around.emplace(Function, Texts);
      const Site At(*Around, *Code);
      for (const FixInfo *Fix : Fixes)
        if (Fix->IsCandidate && Fix->IsCandidate(At))
          add({Fix->Rule.str(), inFile(*Code, AST)},
              [&] { return propose(*Fix, At); });
    });
  }

private:
  void add(const Fault &Each, llvm::function_ref<Alternatives()> Propose) {
    if (Each.second.File.empty() || (Wanted && !Wanted->contains(Each)))
      return;
    const auto [Known, IsFirst] = Found.try_emplace(Each);
    Alternatives &Agreed = Known->second;
    if (IsFirst)
      Agreed = Propose();
    else if (!Agreed.empty() && Propose() != Agreed)
      Agreed.clear();
  }

  const ASTContext &AST;
  SourceTexts Texts;
  std::set<const FixInfo *> Fixes;
  const std::set<Fault> *Wanted;
  std::map<Fault, Alternatives> &Found;
  llvm::DenseSet<unsigned> Offsets;
};

void search(const syntax::Functions &Code, std::set<const FixInfo *> Fixes,
            const std::set<Fault> *Wanted,
            std::map<Fault, Alternatives> &Found) {
  Fixes.erase(nullptr);
  if (Code.empty() || Fixes.empty())
    return;
  RepairFinder Finder(Code.front()->getASTContext(), std::move(Fixes), Wanted,
                      Found);
  for (const FunctionDecl *Function : Code)
    Finder.search(*Function);
}

} // namespace

FileRange rangeOf(ir::Location At) {
  if (!At)
    return {};
  const ir::Span &Range = (*At.In)[At.Span];
  return {(*At.In)[Range.File].Path, Range.Offset, Range.Length};
}

Fault faultOf(const RuleInfo &Rule, FileRange At) {
  const FixInfo *Fix = sharedFix(Rule.Name);
  return {(Fix ? Fix->Rule : Rule.Name).str(), std::move(At)};
}

const Repair *choose(const Alternatives &All, const FileRange &Counterpart) {
  for (const Repair &Each : All)
    if (Each.Counterpart.File.empty() ||
        Each.Counterpart.contains(Counterpart.File, Counterpart.Offset))
      return Each.Edits.empty() ? nullptr : &Each;
  return nullptr;
}

bool hasRepairs(const RuleInfo &Rule) { return findFix(Rule.Name) != nullptr; }

bool hasUnsafeFix(StringRef Rule) {
  const FixInfo *Fix = findFix(Rule);
  return Fix && Fix->Applicability == FixInfo::Unsafe;
}

bool suggestsOtherCause(const RuleInfo &Rule, const RuleInfo &Other,
                        bool IsNote) {
  // Neither a status that nobody checks nor a leak causes a fault.
  if (sharedFix(Other.Name) == sharedFix(Rule.Name) || Other.Family == "status")
    return false;
  const bool IsRelated = Other.Family == Rule.Family;
  if (!IsRelated && Other.Name == "cuda-resource-leak")
    return false;
  return findFix(Rule.Name)->Reach == FixInfo::Statement ? IsRelated || !IsNote
                                                         : IsRelated && !IsNote;
}

void findRepairs(const syntax::Functions &Code, const std::set<Fault> &Wanted,
                 std::map<Fault, Alternatives> &Found) {
  std::set<const FixInfo *> Fixes;
  for (const Fault &Each : Wanted)
    Fixes.insert(sharedFix(Each.first));
  search(Code, std::move(Fixes), &Wanted, Found);
}

void findAllRepairs(const syntax::Functions &Code,
                    ArrayRef<const RuleInfo *> Rules,
                    std::map<Fault, Alternatives> &Found) {
  std::set<const FixInfo *> Fixes;
  for (const RuleInfo *Rule : Rules)
    Fixes.insert(sharedFix(Rule->Name));
  search(Code, std::move(Fixes), nullptr, Found);
}

} // namespace cudalint::fixes
