#include "driver/commands/FindUnits.h"
#include "driver/commands/Fragments.h"
#include "driver/commands/UnitMaker.h"
#include "driver/support/Interrupts.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint {
namespace {

using Database = std::vector<DatabaseEntry>;

/// Assembly and Fortran stand in databases too.
bool isSource(const DatabaseEntry &Entry) {
  return languageOfName(Entry.File) || isHeaderName(Entry.File) ||
         translateCommand(Entry.Command, Entry.Directory).Source;
}

/// With CMake's FindCUDA, the build compiles .cu files and lists none.
bool listsCuda(const Database &Entries) {
  return any_of(Entries, [](const DatabaseEntry &Entry) {
    return languageOfName(Entry.File) == Language::Cuda;
  });
}

/// The project that a database belongs to, and not those that its build
/// fetched.
std::string projectOf(StringRef DatabasePath, const Database &Entries) {
  std::map<std::string, size_t> Files;
  for (const DatabaseEntry &Entry : Entries)
    ++Files[projectRoot(Entry.File)];
  const std::string Real = realPath(DatabasePath);
  const auto Best = max_element(Files, [&](const auto &A, const auto &B) {
    return std::pair(isWithin(A.first, Real), A.second) <
           std::pair(isWithin(B.first, Real), B.second);
  });
  return Best == Files.end() ? projectRoot(Real) : Best->first;
}

class UnitFinder {
public:
  UnitFinder(const Inputs &Asked, const Exclusion &Excluded)
      : Asked(Asked), Excluded(Excluded), Maker(Asked) {}

  Expected<Discovery> run() {
    if (!Asked.Python.empty())
      if (Error Problem = pythonPrefix(Asked.Python).takeError())
        return Problem;
    if (Asked.Paths.empty())
      if (Error Problem = Asked.Database.empty() ? addPath(".") : addDatabase())
        return Problem;
    for (const std::string &Path : Asked.Paths)
      if (Error Problem = addPath(Path))
        return Problem;
    if (Error Problem = addUnreachedHeaders())
      return Problem;

    for (Unit &Source : make_second_range(Found))
      All.Units.push_back(std::move(Source));
    for (Unit &Source : make_second_range(Plain))
      All.Plain.push_back(std::move(Source));
    linkFragments(All.Units);
    append_range(All.Includable, make_first_range(Headers));
    return std::move(All);
  }

private:
  /// Where a file's flags come from.
  struct Origin {
    SourceTree *Tree;
    const Database *Entries;
  };
  struct Header {
    std::string Path;
    Origin From;
    /// The walk did not cover the project, so an includer may lie outside it.
    bool MayHaveIncluder;
    /// No source file stands in the folder that was asked for.
    bool IsTheProduct;
  };

  Expected<const Database &> database(const std::string &Path) {
    const auto [Known, IsNew] = Databases.try_emplace(Path);
    if (!IsNew || Path.empty())
      return Known->second;
    Expected<Database> Read = readDatabase(Path);
    if (!Read)
      return Read.takeError();
    if (Asked.Verbose)
      errs() << "cuda-lint: using the compilation database " << Path << '\n';
    All.Databases.push_back(sourcePath(databaseFile(Path)));
    llvm::stable_sort(
        *Read, [](const auto &A, const auto &B) { return A.File < B.File; });
    return Known->second = std::move(*Read);
  }

  SourceTree &tree(const std::string &Root) {
    return Trees.try_emplace(Root, Root).first->second;
  }

  void findIncluder(Unit &Part, Origin From) {
    if (const std::string Other = Maker.findIncluder(Part.File, *From.Tree);
        !Other.empty())
      if (auto Whole =
              expectedToOptional(Maker.make(Other, *From.Tree, *From.Entries)))
        Part.Includer = {std::move(Whole->Source)};
  }

  Error addScript(const std::string &File, Origin From, bool Named) {
    Expected<std::optional<Unit>> Made = Maker.makeInline(File, *From.Tree);
    if (!Made)
      return Made.takeError();
    if (*Made)
      Found[File] = std::move(**Made);
    else if (Named)
      All.Others.push_back(
          {File, "it gives load_inline no CUDA source", "none is needed"});
    return Error::success();
  }

  /// Named says that the file is wanted even with no CUDA in it.
  Error addFile(const std::string &File, Origin From, bool Named) {
    if (Named)
      All.Unbuilt.erase(File);
    if (Found.contains(File) || (!Named && Plain.contains(File)) ||
        Excluded(File, false) || interrupted())
      return Error::success();
    if (exists(File) && !sys::fs::is_regular_file(File)) {
      All.Others.push_back(unreadableFile(File));
      return Error::success();
    }
    if (isPythonName(File))
      return addScript(File, From, Named);
    Expected<UnitMaker::Candidate> Made =
        Maker.make(File, *From.Tree, *From.Entries);
    if (!Made)
      return Made.takeError();
    if (!Made->UsesCuda) {
      Plain[File] = Made->Source;
      Made->Source.ClangFlags.clear();
      Made->Source.Weight = 0;
    }
    if (Named && (!languageOfName(File) || Made->MayBeFragment))
      findIncluder(Made->Source, From);
    if (Named || Made->UsesCuda)
      Found[File] = std::move(Made->Source);
    return Error::success();
  }

  Error addDatabase() {
    Expected<const Database &> Entries = database(Asked.Database);
    if (!Entries)
      return Entries.takeError();
    for (const DatabaseEntry &Entry : *Entries)
      if (isSource(Entry))
        if (Error Problem = addFile(
                Entry.File, {&tree(projectRoot(Entry.File)), &*Entries}, false))
          return Problem;
    const std::string Root = projectOf(Asked.Database, *Entries);
    if (!listsCuda(*Entries))
      return addFolder(Root, Root, *Entries);

    // The database says what is built, and the rest is only named.
    StringSet<> Listed;
    for (const DatabaseEntry &Entry : *Entries)
      Listed.insert(realPath(Entry.File));
    Listing Walked = listSources(Root, Root, Excluded);
    for (PassedOver &Each : Walked.Others)
      if (!Listed.contains(Each.Path))
        All.Others.emplace_back(std::move(Each)).Fails = false;
    for (const std::string &Path : Walked.Files)
      if (std::string File = realPath(Path); !Listed.contains(File))
        All.Includable.push_back(std::move(File));
    return Error::success();
  }

  Error addFolder(const std::string &Folder, const std::string &Root,
                  const Database &Entries) {
    const Origin From{&tree(Root), &Entries};
    const bool IsGiven = !Asked.Database.empty();
    StringSet<> Listed;
    const bool ListsCuda = listsCuda(Entries);
    for (const DatabaseEntry &Entry : Entries) {
      Listed.insert(Entry.File);
      // The walk finds the rest, and leaves out what the build generated.
      if (isWithin(Folder, Entry.File) &&
          (IsGiven || !languageOfName(Entry.File)) && isSource(Entry))
        if (Error Problem = addFile(Entry.File, From, false))
          return Problem;
    }

    Listing Walked = listSources(Root, Folder, Excluded);
    append_range(All.Others, Walked.Others);
    bool HasUnits = false;
    for (const std::string &Path : Walked.Files) {
      if (!languageOfName(Path))
        continue;
      const std::string File = sourcePath(Path);
      const bool IsNew = !Found.contains(File);
      if (Error Problem = addFile(File, From, false))
        return Problem;
      HasUnits |= Found.contains(File);
      if (IsNew && IsGiven && !Listed.contains(File) &&
          (ListsCuda || languageOfName(File) != Language::Cuda))
        All.Unbuilt[File] = "the database does not list it";
    }
    for (const std::string &Path : Walked.Scripts)
      if (Error Problem = addFile(realPath(Path), From, false))
        return Problem;
    for (const std::string &Path : Walked.Files)
      if (isHeaderName(Path))
        Headers.try_emplace(realPath(Path), Header{sourcePath(Path), From,
                                                   Folder != Root, !HasUnits});
    return Error::success();
  }

  Error addPath(StringRef Written) {
    if (!exists(Written) && !sys::fs::is_symlink_file(Written))
      return createStringError("no such file or folder: '" + Written + "'");
    const bool IsFolder = sys::fs::is_directory(Written);
    if (!IsFolder && !sys::fs::is_regular_file(Written)) {
      const std::string Path = inFolder(currentDirectory(), Written);
      if (!Excluded(Path, false))
        All.Others.push_back(unreadableFile(Path));
      return Error::success();
    }
    const std::string Path = IsFolder ? realPath(Written) : sourcePath(Written);
    const std::string Root = projectRoot(Path);
    Expected<const Database &> Entries = database(
        Asked.Database.empty() ? findDatabase(Path, Root) : Asked.Database);
    if (!Entries)
      return Entries.takeError();
    return IsFolder ? addFolder(Path, Root, *Entries)
                    : addFile(Path, {&tree(Root), &*Entries}, /*Named=*/true);
  }

  /// Makes a unit of each header with CUDA in it that no other unit includes.
  Error addUnreachedHeaders() {
    if (Headers.empty())
      return Error::success();
    StringSet<> Spelt, Reached;
    const auto Reach = [&](const Unit &Source) {
      Reached.insert(realPath(Source.File));
      for (const std::string &File : Source.Included)
        if (Spelt.insert(File).second)
          Reached.insert(realPath(File));
    };
    std::set<std::string> SystemFolders;
    for (const Unit &Source : make_second_range(Found)) {
      Reach(Source);
      if (Source.InlineSource)
        for_each(Source.Variants, Reach);
      for (size_t I = 1; I < Source.ClangFlags.size(); ++I)
        if (Source.ClangFlags[I - 1] == "-isystem")
          SystemFolders.insert(Source.ClangFlags[I]);
    }
    // The user's flags say that these belong to someone else.
    for (const std::string &Folder : SystemFolders) {
      const std::string Real = realPath(Folder);
      bool HoldsCuda = false;
      std::erase_if(Headers, [&](const auto &Each) {
        if (!isWithin(Real, Each.first))
          return false;
        HoldsCuda = HoldsCuda || holdsCuda(Each.first);
        return true;
      });
      if (HoldsCuda)
        All.Others.push_back(
            {Real, "-isystem makes its headers someone else's",
             "pass it with -I to have them analysed, or exclude it"});
    }

    std::vector<std::pair<Unit, const Header *>> Candidates;
    for (const auto &[Real, Each] : Headers) {
      if (Reached.contains(Real) || interrupted() || !holdsCuda(Real))
        continue;
      Expected<UnitMaker::Candidate> Made =
          Maker.make(Each.Path, *Each.From.Tree, *Each.From.Entries);
      if (!Made)
        return Made.takeError();
      Candidates.emplace_back(std::move(Made->Source), &Each);
    }
    // One header may bring in the others, in the order that they need.
    stable_sort(Candidates, [](const auto &A, const auto &B) {
      return A.first.Included.size() > B.first.Included.size();
    });
    for (auto &[Source, Each] : Candidates) {
      if (Reached.contains(realPath(Source.File)))
        continue;
      Reach(Source);
      if (Each->MayHaveIncluder)
        findIncluder(Source, Each->From);
      if (!Each->IsTheProduct)
        All.Unbuilt[Source.File] = "no analysed file includes it";
      Found[Each->Path] = std::move(Source);
    }
    return Error::success();
  }

  const Inputs &Asked;
  const Exclusion &Excluded;
  UnitMaker Maker;
  std::map<std::string, Database> Databases;
  std::map<std::string, SourceTree> Trees;
  std::map<std::string, Unit> Found, Plain;
  /// By their real paths.
  std::map<std::string, Header> Headers;
  Discovery All;
};

} // namespace

Expected<Discovery> findUnits(const Inputs &Asked, const Exclusion &Excluded) {
  return UnitFinder(Asked, Excluded).run();
}

bool holdsCuda(StringRef File) {
  if (File.ends_with_insensitive(".cuh") ||
      languageOfName(File) == Language::Cuda)
    return true;
  const std::optional<std::string> Text = expectedToOptional(readFile(File));
  if (!Text || isUtf16(*Text) || StringRef(*Text).contains("__device__"))
    return true;
  const Outline Content = outlineOf(*Text);
  return Content.CallsCuda || Content.HasDeviceCode;
}

} // namespace cudalint
