#include "checks/dialect/HostCompiler.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cudalint {
namespace {

class Disguise : public PPCallbacks {
public:
  explicit Disguise(Preprocessor &Tokens) : Tokens(Tokens) {}

  void FileChanged(SourceLocation At, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind Kind, FileID) override {
    const SourceManager &Sources = Tokens.getSourceManager();
    const FileID File = Sources.getFileID(At);
    // The main file is entered before the command line's macros are defined.
    const bool IsUsers =
        !isSystem(Kind) && Sources.getFileEntryRefForID(File) &&
        (Reason != EnterFile || File != Sources.getMainFileID()) &&
        !annotates(File);
    if (IsUsers && !std::exchange(Prepared, true))
      prepare();
    if (std::exchange(Worn, IsUsers) == IsUsers)
      return;
    for (const Macro &Each : Macros)
      if (MacroInfo *Value = Worn ? Each.Gcc : Each.Clang)
        Tokens.appendDefMacroDirective(Each.Name, Value, At);
      else
        Tokens.appendMacroDirective(Each.Name,
                                    new (Tokens.getPreprocessorAllocator())
                                        UndefMacroDirective(At));
  }

private:
  struct Macro {
    IdentifierInfo *Name;
    MacroInfo *Clang, *Gcc;
  };

  /// Such a file may ask for Clang before it uses the attribute.
  bool annotates(FileID File) {
    const auto [Known, IsNew] = Annotating.try_emplace(File);
    if (IsNew)
      Known->second = Tokens.getSourceManager().getBufferData(File).contains(
          "annotate(\"cuda-lint:");
    return Known->second;
  }

  void prepare() {
    const MacroInfo *Given =
        Tokens.getMacroInfo(Tokens.getIdentifierInfo("CUDA_LINT_GCC"));
    unsigned Version = 0;
    if (!Given || Given->tokens_empty() ||
        !llvm::to_integer(Tokens.getSpelling(Given->tokens().front()), Version))
      return;
    add("__GNUC__", Version / 100);
    add("__GNUG__", Version / 100);
    add("__GNUC_MINOR__", Version % 100);
    add("__GNUC_PATCHLEVEL__", 0);
    for (const char *Name :
         {"__clang__", "__clang_major__", "__clang_minor__",
          "__clang_patchlevel__", "__clang_version__", "__llvm__"})
      add(Name, std::nullopt);
  }

  void add(StringRef Spelling, std::optional<unsigned> Value) {
    IdentifierInfo *Name = Tokens.getIdentifierInfo(Spelling);
    MacroInfo *Clang = Tokens.getMacroInfo(Name), *Gcc = nullptr;
    if (!Clang)
      return;
    if (Value) {
      Token Number;
      Number.startToken();
      Number.setKind(tok::numeric_constant);
      Tokens.CreateString(llvm::utostr(*Value), Number);
      Gcc = Tokens.AllocateMacroInfo(Number.getLocation());
      Gcc->setTokens(Number, Tokens.getPreprocessorAllocator());
      Gcc->setDefinitionEndLoc(Number.getLocation());
    }
    Macros.push_back({Name, Clang, Gcc});
  }

  Preprocessor &Tokens;
  SmallVector<Macro> Macros;
  llvm::DenseMap<FileID, bool> Annotating;
  bool Prepared = false, Worn = false;
};

} // namespace

void poseAsGcc(Preprocessor &Tokens) {
  Tokens.addPPCallbacks(std::make_unique<Disguise>(Tokens));
}

} // namespace cudalint
