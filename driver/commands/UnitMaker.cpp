#include "driver/commands/UnitMaker.h"
#include "driver/commands/Flags.h"
#include "driver/commands/MacroGuesses.h"
#include "driver/commands/PythonCallers.h"
#include "driver/commands/StandardHeaders.h"
#include "driver/commands/TorchFlags.h"
#include "driver/commands/Variants.h"
#include "driver/commands/Walk.h"
#include "driver/dialect/Headers.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace cudalint {

static Language languageOf(StringRef File, const CompileSettings &Settings,
                           const Reach &Seen, bool Listed) {
  if (Settings.Source)
    return *Settings.Source;
  const std::optional<Language> ByName = languageOfName(File);
  const bool HasDeviceCode = ByName == Language::C
                                 ? Seen.UserFiles.front().Content->HasDeviceCode
                                 : Seen.any(&Outline::HasDeviceCode);
  if (!ByName || (!Listed && HasDeviceCode))
    return Language::Cuda;
  const bool AsCxx = Listed ? Settings.CompilesCAsCxx : Seen.NeedsCxx;
  return ByName == Language::C && AsCxx ? Language::Cxx : *ByName;
}

static NvccEnvironment nvccEnvironment() {
  return {sys::Process::GetEnv("NVCC_PREPEND_FLAGS").value_or(""),
          sys::Process::GetEnv("NVCC_APPEND_FLAGS").value_or("")};
}

static bool isCccl(StringRef Header) {
  return Header.starts_with("thrust/") || Header.starts_with("cub/") ||
         Header.starts_with("cuda/") ||
         Header.starts_with("cooperative_groups");
}

static size_t weigh(const Reach &Seen) {
  // In bytes of the user's code that take as long to parse.
  size_t Weight = Seen.StandardHeaders.size() * 10'000;
  for (const std::string &Header : Seen.LibraryHeaders)
    Weight += isCccl(Header) ? 300'000 : 30'000;
  for (const Reach::UserFile &File : Seen.UserFiles)
    Weight += File.Content->Size;
  return Weight;
}

/// The flags of the host compiler's files say little about a CUDA file's.
static const DatabaseEntry *nearestEntry(StringRef File,
                                         ArrayRef<DatabaseEntry> Database) {
  const DatabaseEntry *Nearest = nullptr;
  for (const DatabaseEntry &Entry : Database)
    if (languageOfName(Entry.File) ==
            languageOfName(File).value_or(Language::Cuda) &&
        (!Nearest ||
         sharedFolders(File, Entry.File) > sharedFolders(File, Nearest->File)))
      Nearest = &Entry;
  return Nearest;
}

/// CMake's objects lie in CMakeFiles/TARGET.dir, and Meson's in TARGET.p.
static std::string targetOf(const DatabaseEntry &Entry) {
  static const Regex Folder("^(.*CMakeFiles/[^/]+\\.dir|.*[^/]\\.p)/");
  const auto Option = find(Entry.Command, "-o");
  SmallVector<StringRef, 2> Parts;
  if (Entry.Command.end() - Option < 2 || !Folder.match(Option[1], &Parts))
    return "";
  return Entry.Directory + "/" + Parts[1].str();
}

Expected<Toolkit> UnitMaker::takeToolkit(CompileSettings &Settings) {
  std::string Clues = Settings.Nvcc + '\0' + Settings.CudaPath;
  const auto BelongsToToolkit = [&](StringRef Folder) {
    const auto [Known, IsNew] = IsToolkitFolder.try_emplace(Folder);
    if (IsNew)
      Known->second = exists(Folder + "/crt/host_defines.h") ||
                      Folder.ends_with("/nvidia/cuda_runtime/include") ||
                      (Folder.ends_with("/cccl") &&
                       exists(Folder + "/../crt/host_defines.h"));
    return Known->second;
  };
  for (const std::string &Folder :
       concat<std::string>(Settings.IncludeFolders, Settings.SystemFolders))
    if (BelongsToToolkit(Folder))
      Clues += '\0' + Folder;
  if (!Toolkits.contains(Clues)) {
    Expected<Toolkit> Found = findToolkit(Asked.CudaPath, Settings);
    if (!Found)
      return Found.takeError();
    if (Asked.Verbose && Reported.insert(Found->Include).second)
      errs() << "cuda-lint: using the headers of CUDA " << Found->Major << '.'
             << Found->Minor << " in " << Found->Include << '\n';
    Toolkits[Clues] = *Found;
  }
  // They come back as system folders, even where they were given with -I.
  const auto ComesBack = [&](StringRef Folder) {
    return BelongsToToolkit(Folder) || Folder == "/usr/include" ||
           Folder == "/usr/local/include" ||
           is_contained(Toolkits[Clues].MoreFolders, Folder);
  };
  erase_if(Settings.IncludeFolders, ComesBack);
  erase_if(Settings.SystemFolders, ComesBack);
  return Toolkits[Clues];
}

void UnitMaker::report(const CompileSettings &Settings) {
  for (const std::string &Flag : Settings.Unknown)
    if (Asked.Verbose && Reported.insert(Flag).second)
      errs() << "cuda-lint: dropped the unknown flag '" << Flag << "'\n";
  for (const std::string &File : Settings.Unreadable)
    if (Reported.insert(File).second)
      errs() << "cuda-lint: cannot read the response file '" << File
             << "'; looking for headers in the project instead\n";
}

Expected<UnitMaker::Candidate>
UnitMaker::makeFrom(const std::string &File, const DatabaseEntry *Entry,
                    SourceTree &Tree, Reach &Seen, const InlineSource *Inline) {
  const bool Listed = Entry && Entry->File == File;
  CompileSettings Settings;
  if (Entry)
    Settings =
        translateCommand(Entry->Command, Entry->Directory, nvccEnvironment());
  else if (languageOfName(File).value_or(Language::Cuda) == Language::Cuda)
    Settings = translateCommand({"nvcc"}, Here, nvccEnvironment());
  // The flags of another file's entry are themselves a guess.
  const size_t Borrowed = Entry && !Listed ? Settings.Macros.size() : 0;
  if (!Listed) {
    Settings.Source.reset();
    Settings.PreIncludes.clear();
    Settings.Unreadable.clear();
  }
  if (Inline) {
    if (!Inline->IsCuda)
      Settings = {};
    Settings.Source = Inline->IsCuda ? Language::Cuda : Language::Cxx;
    Settings.PreIncludes = Inline->ImplicitHeaders;
    append_range(Settings.IncludeFolders, Inline->Hints.Folders);
  }
  translateFlags(Asked.Flags, Here, Settings);
  report(Settings);
  Expected<Toolkit> Cuda = takeToolkit(Settings);
  if (!Cuda)
    return Cuda.takeError();
  if (Error Missing = requireStandardHeaders(Settings))
    return Missing;

  Candidate Result;
  Unit &Source = Result.Source;
  Source.File = File;
  Source.Directory =
      Listed && exists(Entry->Directory) ? Entry->Directory : Here;
  Source.Guessed = !Listed || !Settings.Unreadable.empty();
  Installed.takeGiven(File, Tree, Settings);
  Seen = Scanner.follow(File, *Cuda, Settings, Source.Guessed ? &Tree : nullptr,
                        [&] { Installed.addMissing(File, Tree, Settings); });
  for (const Reach::UserFile &Each : drop_begin(Seen.UserFiles)) {
    Source.Included.push_back(Each.Path);
    Source.IncludedBy.push_back(static_cast<int>(Each.Includer) - 1);
  }

  const Dialect Needs{languageOf(File, Settings, Seen, Listed),
                      Seen.IncludesRuntime,
                      Seen.any(&Outline::HasTextureReference),
                      any_of(Seen.LibraryHeaders, isCccl)};
  const bool IsCuda = Needs.Source == Language::Cuda;
  Result.MayBeFragment = !Listed && Scanner.outline(File).Includes.empty();
  // What cannot be read may hold anything, and the parser says why.
  Result.UsesCuda = IsCuda || Seen.IncludesCuda ||
                    Seen.any(&Outline::CallsCuda) ||
                    Seen.any(&Outline::Unreadable);

  for (const StringRef Flag : drop_begin(Settings.Macros, Borrowed))
    Source.FixedMacros.push_back(Flag.drop_front(2).split('=').first.str());
  if (!Settings.Architectures.empty() ||
      Settings.Range != CompileSettings::Listed)
    Source.FixedMacros.emplace_back("__CUDA_ARCH__");
  static const BuildHints NoHints;
  const BuildHints &Hints = Inline           ? Inline->Hints
                            : Source.Guessed ? Tree.buildHints(File)
                                             : NoHints;
  if (Source.Guessed) {
    if (Entry && !Listed)
      Source.Guesses.emplace_back("the flags of the database's nearest entry");
    if (Needs.Source != languageOfName(File).value_or(Needs.Source) &&
        !Settings.Source)
      Source.Guesses.emplace_back(IsCuda ? "-x cu" : "-x c++");
    guessMacros(Hints, Seen, Needs, Entry, Settings, Source);
    Source.Generated = std::move(Seen.Generated);
    Source.GuessedHeaders = std::move(Seen.GuessedHeaders);
  }
  const bool FindsTorch = any_of(Seen.PackageHeaders, isTorchHeader);
  if (FindsTorch) {
    const auto [Flag, IsNew] = CallerFlags.try_emplace(Tree.root());
    if (IsNew)
      Flag->second = pythonCallersFlag(Tree);
    if (!Flag->second.empty())
      Settings.Macros.push_back(Flag->second.str());
  }
  if (!Entry && (FindsTorch || !Hints.Extension.empty()))
    addExtensionFlags(Hints, IsCuda, Settings, Source);
  if (FindsTorch)
    shareTorchHeaders(Seen, Settings, Source);
  if (!Seen.PackageHeaders.empty() || !Seen.AbsentPackageHeaders.empty())
    Source.Absent =
        Installed.explain(Seen.AbsentPackageHeaders, File, Tree, Settings);
  Source.ClangFlags = clangFlags(Settings, *Cuda, Needs);
  if (IsCuda)
    Source.DeviceFlags = deviceFlags(Settings, *Cuda);
  Source.StandardHeaders = Seen.StandardHeaders;
  Source.LibraryHeaders = Seen.LibraryHeaders;
  Source.Weight = weigh(Seen);
  if (Seen.tests("__CUDA_ARCH__"))
    Source.Parses += Source.DeviceFlags.size();
  return Result;
}

Expected<UnitMaker::Candidate>
UnitMaker::make(const std::string &File, SourceTree &Tree,
                ArrayRef<DatabaseEntry> Database) {
  const auto [First, Last] = std::equal_range(
      Database.begin(), Database.end(), DatabaseEntry{File},
      [](const auto &A, const auto &B) { return A.File < B.File; });
  Reach Seen;
  if (First == Last)
    return makeFrom(File, nearestEntry(File, Database), Tree, Seen);

  Expected<Candidate> Main = makeFrom(File, First, Tree, Seen);
  const auto AddTarget = [](Unit &Source, const DatabaseEntry &Entry) {
    if (std::string Target = targetOf(Entry); !Target.empty())
      Source.Targets.push_back(std::move(Target));
  };
  if (Main)
    AddTarget(Main->Source, *First);
  for (const DatabaseEntry *Entry = First + 1; Main && Entry != Last; ++Entry) {
    Expected<Candidate> Other = makeFrom(File, Entry, Tree, Seen);
    if (!Other)
      return Other.takeError();
    const auto IsAlike = [&](const Unit &Known) {
      return !mayReadDifferently(Known, Other->Source, Seen, Scanner);
    };
    Unit *Same = &Main->Source;
    if (!Main->UsesCuda) {
      Other->Source.Targets = std::move(Same->Targets);
      *Main = std::move(*Other);
    } else if (Other->UsesCuda && !IsAlike(*Same)) {
      std::vector<Unit> &Variants = Same->Variants;
      const auto Found = find_if(Variants, IsAlike);
      Same = Found != Variants.end()
                 ? &*Found
                 : &Variants.emplace_back(std::move(Other->Source));
    }
    AddTarget(*Same, *Entry);
  }
  return Main;
}

Expected<std::optional<Unit>> UnitMaker::makeInline(const std::string &File,
                                                    SourceTree &Tree) {
  const std::vector<InlineSource> Sources =
      inlineSources(expectedToOptional(readFile(File)).value_or(""), File);
  std::optional<Unit> Main;
  for (const auto [Index, Inline] : enumerate(Sources)) {
    Scanner.replace(File, Inline.Text);
    Reach Seen;
    Expected<Candidate> Each = makeFrom(File, nullptr, Tree, Seen, &Inline);
    if (!Each)
      return Each.takeError();
    Each->Source.InlineSource = Index;
    (Main ? Main->Variants.emplace_back() : Main.emplace()) =
        std::move(Each->Source);
  }
  return Main;
}

std::string UnitMaker::findIncluder(StringRef File, SourceTree &Tree) {
  // Most source files stand alone, so only a search close by is worth its time.
  std::vector<std::string> Near;
  for (StringRef Folder = path::parent_path(File);
       languageOfName(File) && !Folder.empty() && isWithin(Tree.root(), Folder);
       Folder = path::parent_path(Folder))
    for (const auto &Entry : entriesOf(Folder))
      Near.push_back(Entry.path());
  const ArrayRef<std::string> Files =
      languageOfName(File) ? ArrayRef(Near) : Tree.files();

  // A source file may itself be part of another, so the last one met counts.
  std::string Outermost;
  std::vector<std::string> Wanted = {File.str()};
  for (size_t Next = 0; Next < Wanted.size() && Next < 16; ++Next)
    for (const std::string &Other : Files) {
      if ((!languageOfName(Other) && !isHeaderName(Other)) ||
          none_of(Scanner.outline(Other).Includes,
                  [&](const auto &Line) {
                    return path::filename(Line.Name) ==
                           path::filename(Wanted[Next]);
                  }) ||
          is_contained(Wanted, Other))
        continue;
      if (languageOfName(Other) == Language::Cuda) {
        Outermost = Other;
        Wanted.resize(Next + 1);
        Wanted.push_back(Other);
        break;
      }
      Wanted.push_back(Other);
    }
  return Outermost;
}

} // namespace cudalint
