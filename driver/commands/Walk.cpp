#include "driver/commands/Walk.h"
#include "checks/config/IgnoreRules.h"
#include "driver/commands/FileKinds.h"
#include "driver/commands/Paths.h"
#include "driver/dialect/Headers.h"
#include "driver/support/Git.h"
#include "driver/support/Interrupts.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <map>

using namespace llvm;

namespace cudalint {
namespace {

namespace fs = sys::fs;
namespace path = sys::path;

std::vector<fs::directory_entry> readFolder(StringRef Folder,
                                            std::error_code &Problem) {
  std::vector<fs::directory_entry> Entries;
  for (fs::directory_iterator Entry(Folder, Problem), End;
       Entry != End && !Problem; Entry.increment(Problem))
    Entries.push_back(*Entry);
  llvm::sort(Entries,
             [](const auto &A, const auto &B) { return A.path() < B.path(); });
  return Entries;
}

/// What each repository tracks. Git is asked only where it matters.
class TrackedFiles {
public:
  /// For a folder, whether any file in it is. Empty if Git cannot tell.
  std::optional<bool> has(StringRef Path) {
    StringRef Top = path::parent_path(Path);
    while (!Top.empty() && !exists(Top + "/.git"))
      Top = path::parent_path(Top);
    const auto [Known, IsNew] = ByRepository.try_emplace(Top.str());
    if (IsNew && !Top.empty())
      Known->second = read(Top);
    if (!Known->second)
      return std::nullopt;
    return Known->second->contains(relativeTo(Top, Path));
  }

private:
  static std::optional<StringSet<>> read(StringRef Top) {
    const auto Output = expectedToOptional(git(Top, {"ls-files", "-z"}));
    if (!Output)
      return std::nullopt;
    StringSet<> Paths;
    for (StringRef Name : gitRecords(*Output))
      while (!Name.empty() && Paths.insert(Name).second)
        Name = path::parent_path(Name);
    return Paths;
  }

  std::map<std::string, std::optional<StringSet<>>> ByRepository;
};

/// Empty unless the folder holds installed software.
StringRef installationAmong(ArrayRef<fs::directory_entry> Entries) {
  const auto Has = [&](StringRef Name) {
    return any_of(Entries, [&](const fs::directory_entry &Entry) {
      return path::filename(Entry.path()) == Name;
    });
  };
  if (Has("pyvenv.cfg") || Has("conda-meta"))
    return "a Python environment";
  return Has("cuda_runtime_api.h") && Has("crt") ? "a CUDA toolkit" : "";
}

class Walk {
public:
  /// With no Excluded, lists files of every kind and names nothing.
  explicit Walk(const Exclusion *Excluded) : Excluded(Excluded) {}

  void run(StringRef Folder, IgnoreRules Rules) {
    Start = realPath(Folder);
    enter({Folder.str(), Start, std::move(Rules)});
    // Last, so that a file is met under its own name before any other.
    for (; !Links.empty(); Links.pop_front())
      enter(Links.front());
  }

  Listing Found;

private:
  struct Place {
    std::string Path, Real;
    IgnoreRules Rules;
    bool Ignored = false, Hidden = false, Linked = false;
  };

  void name(PassedOver What) {
    if (Excluded)
      Found.Others.push_back(std::move(What));
  }

  void enter(Place Folder) {
    // An #include may spell a header's path through a link.
    StringSet<> &Seen = Folder.Linked && !Excluded ? VisitedByLink : Visited;
    if (interrupted() || !Seen.insert(Folder.Real).second)
      return;
    const bool Wanted = !Folder.Ignored && !Folder.Hidden;
    std::error_code Problem;
    const auto Entries = readFolder(Folder.Path, Problem);
    if (Problem && (Wanted || Tracked.has(Folder.Real) == true))
      name({Folder.Path, "cannot read the folder: " + Problem.message(),
            "check its permissions, or exclude it", true});
    if (const StringRef What = installationAmong(Entries);
        Excluded && !What.empty() && Folder.Real != Start) {
      if (Wanted)
        name({Folder.Path, ("the folder holds " + What).str(),
              "name it to have it analysed, or exclude it"});
      return;
    }
    if (Folder.Real != Start && exists(Folder.Path + "/.git") &&
        (Wanted || Tracked.has(Folder.Real) == true))
      Folder = {Folder.Path, Folder.Real, {}, false, false, Folder.Linked};
    Folder.Rules.addGitignoreOf(Folder.Path);
    for (const fs::directory_entry &Entry : Entries)
      visit(Entry, Folder);
  }

  void visit(const fs::directory_entry &Entry, const Place &In) {
    const std::string &Path = Entry.path();
    const StringRef Name = path::filename(Path);
    fs::file_type Type = Entry.type();
    const bool IsLink = Type == fs::file_type::symlink_file;
    if (IsLink)
      Type = fs::get_file_type(Path);
    const bool IsFolder = Type == fs::file_type::directory_file;
    if (Name == ".git" ||
        (IsFolder && (Name == "CMakeFiles" || Name == ExportedDialectFolder)) ||
        (Excluded && !IsFolder && !languageOfName(Name) &&
         !isHeaderName(Name) && !isPythonName(Name)))
      return;
    if (Excluded && (*Excluded)(Path, IsFolder))
      return;

    const std::string Real = inFolder(In.Real, Name);
    const bool Ignored = In.Ignored || In.Rules.ignores(Path, IsFolder);
    const bool Hidden = In.Hidden || Name.starts_with(".");
    const std::optional<bool> IsTracked =
        Ignored || Hidden ? Tracked.has(Real) : true;
    if (IsTracked != true && (!Excluded || IsLink || (Ignored && IsTracked)))
      return;

    if (IsFolder && IsLink)
      follow(Path);
    else if (IsFolder)
      enter({Path, Real, In.Rules, Ignored, Hidden, In.Linked});
    else if (IsTracked != true)
      nameUntracked(Path, Ignored);
    else if (Type == fs::file_type::regular_file)
      (Excluded && isPythonName(Name) ? Found.Scripts : Found.Files)
          .push_back(Path);
    else if (languageOfName(Name))
      name(unreadableFile(Path));
  }

  void follow(const std::string &Link) {
    const std::string Target = realPath(Link);
    if (Excluded && (*Excluded)(Target, true))
      return;
    if (Target != Start && isWithin(Target, Start))
      name({Link, "the link leads to a folder above the one asked for",
            "name that folder to have it analysed, or exclude the link"});
    else
      Links.push_back({.Path = Link, .Real = Target, .Linked = true});
  }

  void nameUntracked(const std::string &File, bool Ignored) {
    if (languageOfName(File) == Language::Cuda)
      name({File,
            Ignored ? "a .gitignore names it, and Git cannot tell whether it "
                      "is tracked"
                    : "it is hidden, and Git does not track it",
            "name it to have it analysed, or exclude it"});
  }

  const Exclusion *Excluded;
  std::string Start;
  StringSet<> Visited, VisitedByLink;
  std::deque<Place> Links;
  TrackedFiles Tracked;
};

} // namespace

std::vector<fs::directory_entry> entriesOf(StringRef Folder) {
  std::error_code Ignored;
  return readFolder(Folder, Ignored);
}

PassedOver unreadableFile(StringRef Path) {
  fs::file_status Status;
  if (const std::error_code Problem = fs::status(Path, Status))
    return {Path.str(), "cannot read the file: " + Problem.message(),
            "if it is a link, mend it; or exclude it", true};
  return {Path.str(), "it is a pipe or a device, not a regular file",
          "save the source in a file, and name that", true};
}

Listing listSources(StringRef Root, StringRef Folder,
                    const Exclusion &Excluded) {
  SmallVector<StringRef> Above;
  for (StringRef Up = path::parent_path(Folder);
       !Up.empty() && isWithin(Root, Up); Up = path::parent_path(Up))
    Above.push_back(Up);
  IgnoreRules Rules;
  for (const StringRef Up : reverse(Above))
    Rules.addGitignoreOf(Up);
  // A folder that was asked for by name is wanted, even if Git ignores it.
  if (Rules.covers(Folder, /*IsFolder=*/true))
    Rules = {};
  Walk Search(&Excluded);
  Search.run(Folder, std::move(Rules));
  return std::move(Search.Found);
}

std::vector<std::string> indexFiles(StringRef Root) {
  Walk Search(nullptr);
  Search.run(Root, {});
  // Generated headers are ignored by Git, and needed all the same.
  Search.run((Root + "/build").str(), {});
  return std::move(Search.Found.Files);
}

} // namespace cudalint
