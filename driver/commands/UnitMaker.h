#ifndef CUDA_LINT_DRIVER_COMMANDS_UNITMAKER_H
#define CUDA_LINT_DRIVER_COMMANDS_UNITMAKER_H

#include "driver/commands/Database.h"
#include "driver/commands/Includes.h"
#include "driver/commands/InlineSources.h"
#include "driver/commands/Packages.h"
#include "driver/commands/Paths.h"
#include "driver/commands/Unit.h"

namespace cudalint {

/// Works out how to read each file, from its database entries or from the tree.
class UnitMaker {
public:
  struct Candidate {
    Unit Source;
    /// It is CUDA, or reaches CUDA through headers at any depth, or cannot be
    /// read. Any other file is parsed only to support these.
    bool UsesCuda = false;
    /// No database lists it, and it includes nothing.
    bool MayBeFragment = false;
  };

  explicit UnitMaker(const Inputs &Asked) : Asked(Asked), Installed(Asked) {}

  /// Database is sorted by file. A file that it does not list starts from the
  /// nearest entry.
  llvm::Expected<Candidate> make(const std::string &File, SourceTree &Tree,
                                 llvm::ArrayRef<DatabaseEntry> Database);

  /// For a Python file: its first source for load_inline, with the others as
  /// variants. Empty if it has none.
  llvm::Expected<std::optional<Unit>> makeInline(const std::string &File,
                                                 SourceTree &Tree);

  /// A source file of the tree with an #include of File's name. Empty if there
  /// is none.
  std::string findIncluder(llvm::StringRef File, SourceTree &Tree);

private:
  llvm::Expected<Candidate> makeFrom(const std::string &File,
                                     const DatabaseEntry *Entry,
                                     SourceTree &Tree, Reach &Seen,
                                     const InlineSource *Inline = nullptr);
  llvm::Expected<Toolkit> takeToolkit(CompileSettings &Settings);
  void report(const CompileSettings &Settings);

  const Inputs &Asked;
  const std::string Here = currentDirectory();
  IncludeScanner Scanner;
  Packages Installed;
  llvm::StringMap<bool> IsToolkitFolder;
  llvm::StringMap<Toolkit> Toolkits;
  llvm::StringSet<> Reported;
  /// By the root of a project.
  llvm::StringMap<llvm::StringRef> CallerFlags;
};

} // namespace cudalint

#endif
