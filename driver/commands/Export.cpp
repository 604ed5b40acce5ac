#include "driver/commands/Export.h"
#include "checks/dialect/Sides.h"
#include "driver/commands/Database.h"
#include "driver/commands/FileKinds.h"
#include "driver/commands/Paths.h"
#include "driver/commands/SourceTree.h"
#include "driver/commands/Translate.h"
#include "driver/dialect/Headers.h"
#include "driver/support/Files.h"
#include "clang/Basic/DiagnosticIDs.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace cudalint {

using Words = std::vector<std::string>;

static Error writeWithFolders(const std::string &Path, StringRef Text) {
  const StringRef Folder = sys::path::parent_path(Path);
  if (const std::error_code Problem = sys::fs::create_directories(Folder))
    return createStringError("cannot create '" + Folder +
                             "': " + Problem.message());
  return writeFile(Path, Text);
}

/// The entries of the team's own databases for the paths that were asked for.
static Expected<std::vector<DatabaseEntry>> teamEntries(const Inputs &Asked) {
  std::set<std::string> Databases = {Asked.Database};
  if (Asked.Database.empty())
    for (const std::string &Path :
         Asked.Paths.empty() ? Words{"."} : Asked.Paths)
      Databases.insert(
          findDatabase(realPath(Path), projectRoot(realPath(Path))));
  std::vector<DatabaseEntry> All;
  for (const std::string &Path : Databases) {
    if (Path.empty() || isExported(Path))
      continue;
    Expected<std::vector<DatabaseEntry>> Entries = readDatabase(Path);
    if (!Entries)
      return Entries.takeError();
    append_range(All, *Entries);
  }
  return All;
}

static bool isWarningFlag(StringRef Flag) {
  return Flag == "-w" || Flag.starts_with("-pedantic") ||
         (Flag.starts_with("-W") && !Flag.contains(','));
}

/// The warning flags of a command, or those that nvcc gives the host compiler.
static Words warningFlags(ArrayRef<std::string> Command, bool IsNvcc) {
  Words Flags;
  bool ForHost = false;
  for (StringRef Word : Command) {
    const bool Passes = Word.consume_front("-Xcompiler") ||
                        Word.consume_front("--compiler-options");
    SmallVector<StringRef> Parts = {Word};
    if (std::exchange(ForHost, Passes && Word.empty()) || Passes)
      SplitString(Word.ltrim('='), Parts = {}, ", \"'");
    // nvcc's own -Werror takes a value, and says nothing about the host.
    else if (IsNvcc && Word.starts_with("-Werror"))
      continue;
    for (const StringRef Part : Parts)
      if (isWarningFlag(Part))
        Flags.emplace_back(Part);
  }
  return Flags;
}

/// A response file that keeps the warnings which only Clang makes errors from
/// stopping the parse.
static std::string toleratedWarnings() {
  clang::DiagnosticIDs Ids;
  std::vector<clang::diag::kind> All;
  clang::DiagnosticIDs::getAllDiagnostics(clang::diag::Flavor::WarningOrError,
                                          All);
  std::set<std::string> Flags = {"-Wno-unknown-warning-option"};
  for (const clang::diag::kind Id : All)
    if (Ids.isWarningOrExtension(Id) && Ids.isDefaultMappingAsError(Id))
      if (const StringRef Group = Ids.getWarningOptionForDiag(Id);
          !Group.empty())
        Flags.insert("-Wno-error=" + Group.str());
  return join(Flags, "\n") + "\n";
}

/// Also true if a macro names an included file, which may then be any file.
static bool mayHaveTwoSides(const Unit &Source) {
  static const Regex ComputedInclude("#[ \t]*include[ \t]+[A-Za-z_]");
  const auto Tests = [](const std::string &File) {
    const std::string Text = expectedToOptional(readFile(File)).value_or("");
    return mayTestSide(Text) || ComputedInclude.match(Text);
  };
  return !Source.DeviceFlags.empty() &&
         (Tests(Source.File) || any_of(Source.Included, Tests) ||
          any_of(Source.Generated,
                 [](auto &Each) { return mayTestSide(Each.Text); }));
}

namespace {

class Exporter {
public:
  explicit Exporter(std::string Headers) : Headers(std::move(Headers)) {}

  /// Without Warnings, the compiler's warnings stay off.
  void addEntry(const SettledFile &File, const SettledEntry &Entry,
                const std::optional<Words> &Warnings) {
    const Unit &Source = *Entry.Parsed;
    Words Host = withCopiedHeaders(Source, Entry.Host);
    if (!File.Cause.empty())
      Host.push_back("-D" + unreadMacro(realPath(Source.File), File.Fails) +
                     "=x" + toHex(File.Cause));
    if (Source.File != File.Path)
      Host.push_back("-D" + FragmentMacro.str());
    if (Warnings) {
      llvm::erase(Host, "-Wno-everything");
      Host.push_back("@" + toleranceFile());
      append_range(Host, *Warnings);
      // nvcc's own pragmas never reach the host compiler.
      if (!Source.DeviceFlags.empty())
        Host.emplace_back("-Wno-unknown-pragmas");
    }
    const bool TwoSides = mayHaveTwoSides(Source);
    if (TwoSides)
      Host.push_back("-D" + HostSideMacro.str() + "=" +
                     fileMark(realPath(Source.File)));
    addCommand(File.Path, Source.File, Source.Directory, Host);
    if (!TwoSides)
      return;
    // Warnings stay off here: what only the host uses would look unused.
    for (const Words &Flags : Entry.Devices) {
      Words Device = withCopiedHeaders(Source, Flags);
      Device.push_back("-D" + DeviceSideMacro.str());
      addCommand(File.Path, Source.File, Source.Directory, Device);
    }
  }

  /// For a file that cuda-lint has no reason to read.
  void addOther(const DatabaseEntry &Entry) {
    const CompileSettings Settings =
        translateCommand(Entry.Command, Entry.Directory);
    if (Settings.Nvcc.empty()) {
      Entries.push_back(Entry);
      return;
    }
    // clang-tidy cannot read nvcc's flags, nor CUDA without the dialect.
    if (Settings.Source.value_or(
            languageOfName(Entry.File).value_or(Language::Cuda)) ==
        Language::Cuda)
      return;
    Words Flags = {"@" + toleranceFile()};
    if (!Settings.Standard.empty() && languageOfName(Entry.File) != Language::C)
      Flags.push_back("-std=" + Settings.Standard);
    append_range(Flags, Settings.HostFlags);
    append_range(Flags, Settings.Macros);
    append_range(Flags, warningFlags(Entry.Command, /*IsNvcc=*/true));
    for (const auto &[Flag, Paths] : {std::pair{"-I", &Settings.IncludeFolders},
                                      {"-isystem", &Settings.SystemFolders},
                                      {"-include", &Settings.PreIncludes}})
      for (const std::string &Path : *Paths)
        append_values(Flags, Flag, Path);
    addCommand(Entry.File, Entry.File, Entry.Directory, Flags);
  }

  Error write(StringRef Database) const {
    json::Array Json;
    for (const DatabaseEntry &Entry : Entries) {
      if (!json::isUTF8(join(Entry.Command, " ") + Entry.Directory +
                        Entry.File))
        return createStringError("the command for '" + Entry.File +
                                 "' is not UTF-8, which a database must be");
      Json.push_back(json::Object{{"directory", Entry.Directory},
                                  {"file", Entry.File},
                                  {"arguments", Entry.Command}});
    }
    for (const DialectHeader &Header : dialectHeaders())
      if (Error Problem =
              writeWithFolders(Headers + "/" + Header.Name.str(), Header.Text))
        return Problem;
    for (const auto &[Path, Text] : Generated)
      if (Error Problem = writeWithFolders(Path.str(), Text))
        return Problem;
    if (Error Problem = writeFile(toleranceFile(), toleratedWarnings()))
      return Problem;
    return writeFile(Database,
                     formatv("{0:2}\n", json::Value(std::move(Json))).str());
  }

private:
  std::string toleranceFile() const { return Headers + "/warnings.rsp"; }

  /// Leads the flags to the copies of the headers that a run has in memory.
  Words withCopiedHeaders(const Unit &Source, const Words &Original) {
    Words Flags;
    for (const StringRef Flag : Original) {
      const auto [Before, After] = Flag.split(DialectFolder);
      Flags.push_back(Before == Flag ? Flag.str()
                                     : (Before + Headers + After).str());
    }
    addGeneratedHeaders(Source, Flags);
    return Flags;
  }

  /// Their copies lie under Headers, each by its whole path.
  void addGeneratedHeaders(const Unit &Source, Words &Flags) {
    bool AnyRelative = false;
    for (const GeneratedHeader &Header : Source.Generated) {
      Generated[Headers + Header.Path] = Header.Text;
      const std::string Folder = sys::path::parent_path(Header.Path).str();
      AnyRelative |= !is_contained(Source.ClangFlags, Folder) || exists(Folder);
      if (!exists(Folder))
        llvm::replace(Flags, Folder, Headers + Folder);
    }
    if (!AnyRelative)
      return;
    // An #include with ".." must start from a copy of its own file's folder.
    std::set<std::string> Starts = {sys::path::parent_path(Source.File).str()};
    for (const std::string &File : Source.Included)
      Starts.insert(sys::path::parent_path(File).str());
    for (const std::string &Folder : Starts) {
      Generated[Headers + Folder + "/.keep"] = "";
      append_values(Flags, "-iquote", Headers + Folder);
    }
  }

  /// Compiled differs from File if that is a fragment.
  void addCommand(const std::string &File, const std::string &Compiled,
                  const std::string &Directory, Words Flags) {
    Flags.insert(Flags.begin(), clangProgram().str());
    append_values(Flags, "-c", Compiled);
    Entries.push_back({File, Directory, std::move(Flags)});
  }

  std::string Headers;
  std::vector<DatabaseEntry> Entries;
  StringMap<std::string> Generated;
};

} // namespace

Error exportCompileCommands(function_ref<std::vector<SettledFile>()> Settle,
                            const Inputs &Asked, StringRef Folder) {
  const std::string Out = absolutePath(currentDirectory(), Folder);
  const std::string Database = Out + "/compile_commands.json";
  const std::string Headers = Out + "/" + ExportedDialectFolder.str();
  if (exists(Database) && !isExported(Database))
    return createStringError("'" + Database +
                             "' was not written by cuda-lint; export to "
                             "another folder");
  Expected<std::vector<DatabaseEntry>> Team = teamEntries(Asked);
  if (!Team)
    return Team.takeError();
  StringMap<const DatabaseEntry *> FirstEntry;
  for (const DatabaseEntry &Entry : *Team)
    FirstEntry.try_emplace(Entry.File, &Entry);

  Exporter Result(Headers);
  std::set<std::string> Exported;
  const Words Given = warningFlags(Asked.Flags, /*IsNvcc=*/true);
  for (const SettledFile &File : Settle()) {
    if (File.Entries.empty())
      continue;
    std::optional<Words> Warnings;
    if (const DatabaseEntry *Entry = FirstEntry.lookup(File.Path))
      Warnings = warningFlags(
          Entry->Command,
          !translateCommand(Entry->Command, Entry->Directory).Nvcc.empty());
    if (!Given.empty())
      append_range(Warnings ? *Warnings : Warnings.emplace(), Given);
    for (const SettledEntry &Entry : File.Entries)
      Result.addEntry(File, Entry, Warnings);
    Exported.insert(File.Path);
  }
  for (const DatabaseEntry &Entry : *Team)
    if (!Exported.contains(Entry.File))
      Result.addOther(Entry);
  return Result.write(Database);
}

} // namespace cudalint
