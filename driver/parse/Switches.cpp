#include "driver/parse/Switches.h"
#include "driver/parse/ErrorLog.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint {
namespace {

using Words = ArrayRef<StringRef>;
/// Any one of them will do. None means that there is no way.
using Switches = std::vector<Switch>;
using Test = llvm::function_ref<bool(int64_t)>;

constexpr size_t MaxSwitches = 4, MaxSteps = 2000, MaxDepth = 64;
const Switches AsItIs = {{}};

Switches both(const Switches &First, const Switches &Second) {
  Switches All;
  for (const Switch &A : First)
    for (const Switch &B : Second)
      if (All.size() < MaxSwitches)
        llvm::append_range(All.emplace_back(A), B);
  return All;
}

bool needsNothing(const Switches &Ways) {
  return !Ways.empty() && Ways.front().empty();
}

/// The parts between the operators that lie outside all brackets.
SmallVector<Words> splitAt(Words Line, StringRef Operator) {
  SmallVector<Words> Parts;
  size_t Start = 0;
  int Open = 0;
  for (const auto [At, Word] : llvm::enumerate(Line)) {
    Open += (Word == "(") - (Word == ")");
    if (Open == 0 && Word == Operator)
      Parts.push_back(
          Line.slice(std::exchange(Start, At + 1)).drop_back(Line.size() - At));
  }
  Parts.push_back(Line.drop_front(Start));
  return Parts;
}

Words withoutBrackets(Words Line) {
  while (Line.size() > 2 && Line.front() == "(" &&
         splitAt(Line, ")").front().size() + 1 == Line.size())
    Line = Line.drop_front().drop_back();
  return Line;
}

bool compare(int64_t Left, StringRef Operator, int64_t Right) {
  if (Operator == "!=")
    return Left != Right;
  return Left == Right ? Operator.ends_with("=")
                       : Operator.starts_with(Left < Right ? "<" : ">");
}

/// To define one of these would make system headers wrong.
bool namesPlatform(StringRef Name) {
  Name = Name.ltrim('_');
  return llvm::any_of(Words{"WIN32",   "WIN64", "MSC_",       "APPLE_",
                            "MACH_",   "MINGW", "CYGWIN",     "ANDROID",
                            "HIPCC",   "HIP_",  "CUDACC",     "CUDA__",
                            "NVCC__",  "clang", "GNUC",       "cplusplus",
                            "aarch64", "arm_",  "NVCOMPILER", "linux"},
                      [&](StringRef Start) { return Name.starts_with(Start); });
}

class Solver {
public:
  Solver(ArrayRef<const Branch *> UserCode, const Unit &Source,
         Preprocessor &Tokens)
      : UserCode(UserCode), Source(Source), Tokens(Tokens),
        Sources(Tokens.getSourceManager()) {}

  Switches reach(const Branch &Goal) {
    SmallVector<const Branch *> Path;
    for (const Branch *In = &Goal; In->Skipped; In = In->Parent)
      Path.push_back(In);
    Switches Ways = AsItIs;
    for (const Branch *In : llvm::reverse(Path)) {
      for (const Branch *Before = In->Previous; Before;
           Before = Before->Previous)
        Ways = both(Ways, want(Before->Condition, false));
      if (!In->Condition.empty())
        Ways = both(Ways, want(In->Condition, true));
    }
    return Ways;
  }

  Switches avoid(const Branch &Taken) {
    const Branch *First = &Taken;
    while (First->Previous)
      First = First->Previous;
    Switches Ways = want(First->Condition, First != &Taken);
    return needsNothing(Ways) ? Switches() : Ways;
  }

  std::vector<std::string> Blamed;
  /// A macro stood in the way that a given flag or a file sets outright.
  bool MetFixed = false;

private:
  /// What is not understood is taken to be as wanted.
  Switches want(Words Line, bool Truth) {
    const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    if (Depth > MaxDepth || ++Steps > MaxSteps || Line.size() > MaxSteps)
      return {};
    Line = withoutBrackets(Line);
    for (const StringRef Operator : {"||", "&&"})
      if (const SmallVector<Words> Parts = splitAt(Line, Operator);
          Parts.size() > 1)
        return Truth == (Operator == "||") ? wantAny(Parts, Truth)
                                           : wantAll(Parts, Truth);
    for (const StringRef Operator : {"==", "!=", "<=", ">=", "<", ">"})
      if (const SmallVector<Words> Parts = splitAt(Line, Operator);
          Parts.size() == 2)
        return wantOrder(withoutBrackets(Parts[0]), Operator,
                         withoutBrackets(Parts[1]), Truth);
    if (Line.size() > 1 && Line.front() == "!")
      return want(Line.drop_front(), !Truth);
    if (Line.size() > 1 && Line.front() == "defined") {
      const StringRef Name = withoutBrackets(Line.drop_front()).front();
      if (!!macro(Name) == Truth)
        return AsItIs;
      return Truth ? change(
                         Name, [](int64_t) { return true; }, 1)
                   : undefine(Name);
    }
    if (Line.size() != 1)
      return AsItIs;
    if (const MacroInfo *Known = macro(Line[0]); Known && !valueOf(Line[0]))
      return Known->tokens_empty() ? AsItIs : want(bodyOf(*Known), Truth);
    return wantOrder(Line, "!=", {"0"}, Truth);
  }

  Switches wantAny(ArrayRef<Words> Parts, bool Truth) {
    const size_t BlamedBefore = Blamed.size();
    const bool MetBefore = MetFixed;
    Switches All;
    for (const Words Part : Parts) {
      const Switches Ways = want(Part, Truth);
      if (needsNothing(Ways)) {
        Blamed.resize(BlamedBefore);
        MetFixed = MetBefore;
        return Ways;
      }
      llvm::append_range(All, Ways);
    }
    // The build's own macros come first.
    llvm::stable_sort(All, [](const Switch &A, const Switch &B) {
      return llvm::count_if(A, std::mem_fn(&Setting::MadeUp)) <
             llvm::count_if(B, std::mem_fn(&Setting::MadeUp));
    });
    return both(All, AsItIs);
  }

  Switches wantAll(ArrayRef<Words> Parts, bool Truth) {
    Switches All = AsItIs;
    for (const Words Part : Parts)
      All = both(All, want(Part, Truth));
    return All;
  }

  Switches wantOrder(Words Left, StringRef Operator, Words Right, bool Truth) {
    if (Left.size() != 1 || Right.size() != 1)
      return AsItIs;
    const std::optional<int64_t> A = valueOf(Left[0]), B = valueOf(Right[0]);
    if (!A || !B || compare(*A, Operator, *B) == Truth)
      return AsItIs;
    const bool SetsRight =
        !isMacroName(Left[0]) ||
        (isMacroName(Right[0]) && macro(Left[0]) && !macro(Right[0]));
    const StringRef Name = SetsRight ? Right[0] : Left[0];
    if (!isMacroName(Name))
      return {};
    const auto Fits = [&](int64_t Value) {
      return Truth == (SetsRight ? compare(*A, Operator, Value)
                                 : compare(Value, Operator, *B));
    };
    const int64_t Bound = SetsRight ? *A : *B;
    return change(Name, Fits,
                  Fits(Bound)       ? Bound
                  : Fits(Bound + 1) ? Bound + 1
                                    : Bound - 1);
  }

  Switches change(StringRef Name, Test Fits, int64_t Fallback) {
    if (!mayChange(Name))
      return {};
    if (const StringRef Other = aliasedBy(Name); !Other.empty())
      return change(Other, Fits, Fallback);
    const bool IsOnlyValue = !Fits(Fallback - 1) && !Fits(Fallback + 1);
    const auto Suits = [&](StringRef Value) {
      return Fits(valueOf(Value).value_or(1));
    };
    Switches FromBuild, FromCode;
    for (const StringRef Define : Source.BuildDefines)
      if (const auto [Each, Value] = Define.split('=');
          Each == Name && Suits(Value))
        FromBuild.push_back({{Name.str(), Value.empty() ? "1" : Value.str()}});
    // A header may derive the macro from others.
    const bool MetBefore = std::exchange(MetFixed, false);
    for (const Branch *In : UserCode)
      for (const auto &[Each, Value] : In->Defines)
        if (In->Skipped && Each == Name && Suits(Value) &&
            !llvm::is_contained(Deriving, In)) {
          Deriving.push_back(In);
          llvm::append_range(FromCode, reach(*In));
          Deriving.pop_back();
        }
    llvm::erase_if(FromCode, [](const Switch &Way) { return Way.empty(); });
    if (std::exchange(MetFixed, MetFixed || MetBefore))
      return FromCode;

    const Switches Free = withoutOwnDefinition(Name, /*ByDefining=*/true);
    Switches All = both(Free, FromBuild);
    llvm::append_range(All, FromCode);
    if (FromBuild.empty())
      llvm::append_range(
          All, both(Free, {{{Name.str(), llvm::itostr(Fallback),
                             !IsOnlyValue && Name != "__CUDA_ARCH__"}}}));
    return both(All, AsItIs);
  }

  Switches undefine(StringRef Name) {
    if (!mayChange(Name))
      return {};
    return ownDefinition(Name) ? withoutOwnDefinition(Name, false)
                               : Switches{{{Name.str()}}};
  }

  bool mayChange(StringRef Name) {
    if (!llvm::is_contained(Blamed, Name))
      Blamed.push_back(Name.str());
    const SourceLocation At =
        macro(Name) ? macro(Name)->getDefinitionLoc() : SourceLocation();
    const bool IsFixed = llvm::is_contained(Source.FixedMacros, Name) ||
                         Name.starts_with("__CUDACC_VER") ||
                         (Sources.isInSystemHeader(At) &&
                          Sources.getFileEntryRefForID(Sources.getFileID(At)));
    MetFixed |= IsFixed;
    return !IsFixed && !namesPlatform(Name);
  }

  /// The branch of the user's code that has defined the macro, if one has.
  const Branch *ownDefinition(StringRef Name) const {
    for (const Branch *In : UserCode)
      if (!In->Skipped && macro(Name) &&
          llvm::is_contained(llvm::make_first_range(In->Defines), Name))
        return In;
    return nullptr;
  }

  static bool isUnconditional(const Branch &In) {
    return !In.Parent || In.isIncludeGuard();
  }

  /// After "#define A B", a flag cannot change A, but it may change B.
  StringRef aliasedBy(StringRef Name) const {
    const Branch *In = ownDefinition(Name);
    if (!In || !isUnconditional(*In) || !valueOf(Name))
      return "";
    const std::vector<StringRef> Body = bodyOf(*macro(Name));
    const StringRef Word = withoutBrackets(Body).front();
    return isMacroName(Word) ? Word : "";
  }

  Switches withoutOwnDefinition(StringRef Name, bool ByDefining) {
    const Branch *In = ownDefinition(Name);
    if (!In)
      return AsItIs;
    if (llvm::is_contained(In->Condition, Name))
      return ByDefining ? AsItIs : Switches();
    if (isUnconditional(*In)) {
      MetFixed = true;
      return {};
    }
    return avoid(*In);
  }

  static bool isMacroName(StringRef Word) {
    return isValidAsciiIdentifier(Word) && Word != "true" && Word != "false";
  }

  const MacroInfo *macro(StringRef Name) const {
    return Tokens.getMacroInfo(Tokens.getIdentifierInfo(Name));
  }

  std::vector<StringRef> bodyOf(const MacroInfo &Macro) const {
    std::vector<StringRef> Body;
    for (const Token &Part : Macro.tokens())
      Body.emplace_back(Sources.getCharacterData(Part.getLocation()),
                        Part.getLength());
    return Body;
  }

  std::optional<int64_t> valueOf(StringRef Word) const {
    for (size_t Left = MaxDepth; Left > 0 && isMacroName(Word); --Left) {
      const MacroInfo *Known = macro(Word);
      if (!Known)
        return 0;
      const std::vector<StringRef> Body = bodyOf(*Known);
      if (withoutBrackets(Body).size() != 1)
        return std::nullopt;
      Word = withoutBrackets(Body).front();
    }
    if (Word == "true" || Word == "false")
      return Word == "true";
    int32_t Number = 0;
    if (Word.rtrim("uUlL").getAsInteger(0, Number))
      return std::nullopt;
    return Number;
  }

  ArrayRef<const Branch *> UserCode;
  const Unit &Source;
  Preprocessor &Tokens;
  const SourceManager &Sources;
  std::vector<const Branch *> Deriving;
  size_t Steps = 0, Depth = 0;
};

} // namespace

SwitchedOff explainSkip(const Branch &Skipped,
                        ArrayRef<const Branch *> UserCode, const Unit &Source,
                        Preprocessor &Tokens) {
  const Branch *Outermost = &Skipped;
  while (Outermost->Parent->Skipped)
    Outermost = Outermost->Parent;
  Solver Search(UserCode, Source, Tokens);
  Switches Ways = Search.reach(Skipped);
  SwitchedOff Why{std::move(Search.Blamed),
                  placeOf(Tokens.getSourceManager(), Outermost->Begin),
                  !Source.Guessed || (Ways.empty() && Search.MetFixed)};
  if (!llvm::all_of(Why.Macros, namesPlatform) && !Ways.empty())
    llvm::erase_if(Why.Macros, namesPlatform);
  const bool IsUnderstood = !needsNothing(Ways);
  if (IsUnderstood && Source.Guessed)
    Why.Switches = std::move(Ways);
  for (const Branch *In = Outermost; !IsUnderstood && In; In = In->Previous)
    for (const StringRef Word : In->Condition)
      if (isValidAsciiIdentifier(Word) &&
          (Word.starts_with("_") || llvm::any_of(Word, llvm::isUpper)))
        Why.Macros.push_back(Word.str());
  return Why;
}

std::vector<Switch> waysAround(const Branch &Taken,
                               ArrayRef<const Branch *> UserCode,
                               const Unit &Source, Preprocessor &Tokens) {
  return Solver(UserCode, Source, Tokens).avoid(Taken);
}

} // namespace cudalint
