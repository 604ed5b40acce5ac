#include "driver/parse/MacroWatch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cudalint {
namespace {

/// Hears of every name that a conditional directive depends on.
class ConditionWatch : public PPCallbacks {
public:
  explicit ConditionWatch(Preprocessor &Tokens)
      : Tokens(Tokens), Sources(Tokens.getSourceManager()) {}

  void Ifdef(SourceLocation At, const Token &Name,
             const MacroDefinition &) override {
    Open.push_back(At);
    tested(At, Name.getIdentifierInfo()->getName());
  }
  void Ifndef(SourceLocation At, const Token &Name,
              const MacroDefinition &) override {
    Open.push_back(At);
    tested(At, Name.getIdentifierInfo()->getName());
  }
  void Defined(const Token &Name, const MacroDefinition &,
               SourceRange) override {
    tested(Name.getLocation(), Name.getIdentifierInfo()->getName());
  }
  void If(SourceLocation At, SourceRange, ConditionValueKind) override {
    Open.push_back(At);
    testedLine(At);
  }
  void Elif(SourceLocation At, SourceRange, ConditionValueKind,
            SourceLocation) override {
    if (!Open.empty())
      Open.back() = At;
    testedLine(At);
  }
  void Endif(SourceLocation, SourceLocation) override {
    if (!Open.empty())
      Open.pop_back();
  }

protected:
  virtual void tested(SourceLocation At, StringRef Name) = 0;

  void eachWordOfLine(SourceLocation At,
                      llvm::function_ref<void(StringRef)> Visit) const {
    const auto [File, Offset] = Sources.getDecomposedSpellingLoc(At);
    const StringRef Text = Sources.getBufferData(File);
    Lexer Words(Sources.getLocForStartOfFile(File), Tokens.getLangOpts(),
                Text.begin(), Text.begin() + Offset, Text.end());
    Words.setParsingPreprocessorDirective(true);
    // The parts of a header's name are no macros.
    bool InHeaderName = false, AsksForHeader = false;
    Token Next;
    do {
      Words.LexFromRawLexer(Next);
      InHeaderName = Next.is(tok::l_paren)
                         ? AsksForHeader
                         : InHeaderName && Next.isNot(tok::r_paren);
      const StringRef Word =
          Next.is(tok::raw_identifier) ? Next.getRawIdentifier() : "";
      AsksForHeader = Word.contains_insensitive("has_include");
      if (!Word.empty() && !InHeaderName)
        Visit(Word);
    } while (!Next.isOneOf(tok::eod, tok::eof));
  }

  Preprocessor &Tokens;
  const SourceManager &Sources;
  /// The conditions around the current line.
  SmallVector<SourceLocation> Open;

private:
  /// A name with no definition counts as 0, and no other callback tells of it.
  void testedLine(SourceLocation At) {
    eachWordOfLine(At, [&](StringRef Word) { tested(At, Word); });
  }
};

class NameRecorder : public ConditionWatch {
public:
  NameRecorder(Preprocessor &Tokens, llvm::StringSet<> &Included,
               llvm::StringSet<> &Tested)
      : ConditionWatch(Tokens), Included(Included), Tested(Tested) {}

  void InclusionDirective(SourceLocation, const Token &, StringRef Name,
                          bool Angled, CharSourceRange, OptionalFileEntryRef,
                          StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (Angled)
      Included.insert(Name);
  }

private:
  void tested(SourceLocation, StringRef Name) override { Tested.insert(Name); }

  llvm::StringSet<> &Included, &Tested;
};

class UserWatch : public ConditionWatch {
public:
  UserWatch(Preprocessor &Tokens, ArrayRef<std::string> GuessedMacros,
            ArrayRef<std::string> PrefixMacros, UserDirectives &Seen)
      : ConditionWatch(Tokens), PrefixMacros(llvm::from_range, PrefixMacros),
        Seen(Seen) {
    for (const StringRef Macro : GuessedMacros)
      Guessed.insert(Macro.split('=').first);
  }

  void FileChanged(SourceLocation At, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    if (Reason != EnterFile || isSystem(Kind))
      return;
    const FileID File = Sources.getFileID(At);
    if (const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File)) {
      SmallString<256> Path(Entry->getName());
      llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
      Seen.Files.push_back(File);
      Seen.Paths.insert(Path);
    }
  }

  void MacroDefined(const Token &Name, const MacroDirective *) override {
    const StringRef Text = Name.getIdentifierInfo()->getName();
    if (PrefixMacros.contains(Text) && isUserCode(Name.getLocation()) &&
        Text != "NDEBUG" && Text != "min" && Text != "max")
      Configured = true;
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    if (!isUserCode(Name.getLocation()))
      return;
    const StringRef Text = Name.getIdentifierInfo()->getName();
    Seen.AsksForArchitecture |= Text.starts_with("__CUDA_ARCH");
    Seen.AsksAboutClosures |= Text.starts_with("__nv_is_extended_");
    if (!Tokens.isParsingIfOrElifDirective() && Guessed.contains(Text))
      Seen.ExpandedMacros.insert(Text);
    tested(Name.getLocation(), Text);
    for (const Token &Part : Macro.getMacroInfo()->tokens())
      if (Part.is(tok::identifier) && isUserCode(Part.getLocation()))
        tested(Part.getLocation(), Part.getIdentifierInfo()->getName());
  }

  void InclusionDirective(SourceLocation At, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    if (!File)
      for (const SourceLocation Condition : Open)
        eachWordOfLine(Condition, [&](StringRef Word) {
          if (Guessed.contains(Word))
            Seen.HarmfulMacros.insert(Word);
        });
    Seen.ConfiguresPrefix |= Configured && SrcMgr::isSystem(Kind);
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (!isUserCode(Range.getBegin()))
      return;
    Seen.SkippedRanges.push_back(Range);
    Seen.SkippedOffsets[Sources.getFilename(Range.getBegin())].emplace_back(
        Sources.getFileOffset(Range.getBegin()),
        Sources.getFileOffset(Range.getEnd()));
    const char *Begin = Sources.getCharacterData(Range.getBegin());
    Seen.Skipped.emplace_back(Begin,
                              Sources.getCharacterData(Range.getEnd()) - Begin);
  }

private:
  bool isUserCode(SourceLocation At) const {
    return !Sources.isInSystemHeader(At) &&
           Sources.getFileID(Sources.getExpansionLoc(At)) !=
               Tokens.getPredefinesFileID();
  }

  void tested(SourceLocation At, StringRef Name) override {
    if (Guessed.contains(Name))
      Seen.UsedMacros.insert(Name);
    if (Name.starts_with("__clang") || Name.starts_with("__GNU"))
      Seen.AsksForCompiler |= isUserCode(At);
    const bool Direct =
        Name.starts_with("__CUDA_ARCH_") && Name != "__CUDA_ARCH_LIST__";
    const bool ThroughLibrary =
        Name.starts_with("NV_IF_") || Name == "NV_DISPATCH_TARGET" ||
        Name == "CUB_PTX_ARCH" || Name == "CUB_IS_DEVICE_CODE";
    if ((!Direct && !ThroughLibrary) || !isUserCode(At))
      return;
    Seen.AsksForSide = true;
    Seen.AsksThroughLibrary |= ThroughLibrary;
    Seen.AsksForArchitecture |= ThroughLibrary || Name != "__CUDA_ARCH__";
  }

  llvm::DenseSet<StringRef> PrefixMacros, Guessed;
  UserDirectives &Seen;
  bool Configured = false;
};

} // namespace

std::unique_ptr<PPCallbacks> watchUserCode(Preprocessor &Tokens,
                                           ArrayRef<std::string> GuessedMacros,
                                           ArrayRef<std::string> PrefixMacros,
                                           UserDirectives &Seen) {
  return std::make_unique<UserWatch>(Tokens, GuessedMacros, PrefixMacros, Seen);
}

std::unique_ptr<PPCallbacks> recordNames(Preprocessor &Tokens,
                                         llvm::StringSet<> &Included,
                                         llvm::StringSet<> &Tested) {
  return std::make_unique<NameRecorder>(Tokens, Included, Tested);
}

} // namespace cudalint
