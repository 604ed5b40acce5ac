#include "driver/gate/KnownFaults.h"
#include "driver/commands/Paths.h"
#include "driver/gate/NoLint.h"
#include "driver/result/Statements.h"
#include "driver/support/Git.h"
#include "driver/support/Text.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace cudalint {

using FileSet = std::set<StringRef>;

/// The folder in which most of the files exist. In a submodule, or in a part of
/// a tree with no repository, that is above the root of the run.
static StringRef likeliestRoot(const FileSet &Files, StringRef RunRoot) {
  StringRef Best = RunRoot;
  size_t Most = 0;
  for (StringRef Folder = RunRoot; !Folder.empty() && Most < Files.size();
       Folder = sys::path::parent_path(Folder)) {
    const size_t Count = count_if(
        Files, [&](StringRef File) { return exists(inFolder(Folder, File)); });
    if (Count > Most)
      std::tie(Best, Most) = std::pair(Folder, Count);
  }
  return Best;
}

/// What a sparse checkout leaves out, and the submodules that are not there.
static std::set<std::string> notCheckedOut(StringRef Root) {
  const std::string Index =
      expectedToOptional(git(Root, {"ls-files", "-t", "--stage", "-z"}))
          .value_or("");
  std::set<std::string> Paths;
  for (const StringRef Line : gitRecords(Index)) {
    const auto [Kind, Path] = Line.split('\t');
    if (Kind.starts_with("S") || (Kind.drop_front(2).starts_with("160000") &&
                                  !exists(Root + "/" + Path + "/.git")))
      Paths.insert(Path.str());
  }
  return Paths;
}

/// The name may stand for another: an entry cannot hold bytes that are not
/// UTF-8.
static bool isLossy(StringRef File) { return File.contains("\xEF\xBF\xBD"); }

static std::vector<std::string> goneFiles(const FileSet &Files,
                                          StringRef Root) {
  std::vector<std::string> Gone;
  for (const StringRef File : Files)
    if (!isLossy(File) &&
        sys::fs::access(inFolder(Root, File), sys::fs::AccessMode::Exist) ==
            std::errc::no_such_file_or_directory)
      Gone.push_back(File.str());
  if (Gone.empty())
    return Gone;
  const std::set<std::string> Absent = notCheckedOut(Root);
  erase_if(Gone, [&](StringRef File) {
    for (; !File.empty(); File = sys::path::parent_path(File))
      if (Absent.contains(File.str()))
        return true;
    return false;
  });
  return Gone;
}

KnownFaults KnownFaults::inspect(Baseline Entries, StringRef RunRoot) {
  KnownFaults Known{std::move(Entries), RunRoot.str()};
  sort(Known.Entries);
  FileSet Files;
  for (const BaselineEntry &Entry : Known.Entries) {
    Files.insert(Entry.File);
    if (Entry.hasCause())
      Files.insert(Entry.CauseFile);
  }
  Known.Root = likeliestRoot(Files, RunRoot);
  Known.GoneFiles = goneFiles(Files, Known.Root);

  // By file and then by tokens: whether a statement is under an #if.
  StringMap<StringMap<bool>> IsConditional;
  for (const StringRef File : Files)
    if (const auto Text =
            expectedToOptional(readFile(inFolder(Known.Root, File)))) {
      StringMap<bool> &InFile = IsConditional[File];
      for (const Statements Split(*Text);
           const Statements::Statement &Each : Split.all())
        InFile[utf8(Each.Tokens)] |= Each.Conditional;
    }
  for (const BaselineEntry &Entry : Known.Entries) {
    const auto Own = IsConditional.find(Entry.File),
               Cause = IsConditional.find(Entry.CauseFile);
    if (Own == IsConditional.end())
      continue;
    if (Entry.Rule != UnusedNolintRule && !Own->second.contains(Entry.Code))
      Known.Rewritten.push_back(Entry);
    else if (!Own->second.lookup(Entry.Code) &&
             (Cause == IsConditional.end() ||
              !Cause->second.lookup(Entry.CauseCode)))
      Known.Unconditional.push_back(Entry);
  }
  return Known;
}

bool KnownFaults::isGone(StringRef File) const {
  return binary_search(GoneFiles, File);
}

} // namespace cudalint
