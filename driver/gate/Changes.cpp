#include "driver/gate/Changes.h"
#include "driver/support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudalint {

/// Standard output without its last line end; an error holds standard error.
static Expected<std::string> git(StringRef Folder, ArrayRef<StringRef> Words) {
  const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Paths[2];
  FileRemover Removers[2];
  for (auto [Path, Remover] : zip(Paths, Removers)) {
    if (const auto Problem =
            sys::fs::createTemporaryFile("cuda-lint", "", Path))
      return createStringError("no temporary file: " + Problem.message());
    Remover.setFile(Path);
  }
  SmallVector<StringRef> Command = {"git", "-C", Folder};
  append_range(Command, Words);
  const int Status =
      sys::ExecuteAndWait(*Program, Command, std::nullopt,
                          {StringRef(), Paths[0].str(), Paths[1].str()});
  Expected<std::string> Text = readFile(Paths[Status != 0]);
  if (!Text)
    return Text;
  const StringRef Said = StringRef(*Text).rtrim('\n');
  if (Status != 0)
    return createStringError(Said);
  return Said.str();
}

/// Git writes an unusual name as a C string, and a tab after one with a space.
static std::string unquote(StringRef Name) {
  Name.consume_back("\t");
  if (!Name.consume_front("\""))
    return Name.str();
  std::string Plain;
  for (Name = Name.drop_back(); !Name.empty(); Name = Name.drop_front()) {
    unsigned Octal = 0;
    if (!Name.consume_front("\\")) {
      Plain += Name.front();
    } else if (!Name.take_front(3).getAsInteger(8, Octal)) {
      Plain += static_cast<char>(Octal);
      Name = Name.drop_front(2);
    } else {
      const size_t Letter = StringRef("abtnvfr").find(Name.front());
      Plain += Letter == StringRef::npos ? Name.front()
                                         : static_cast<char>('\a' + Letter);
    }
  }
  return Plain;
}

void Changes::readPatch(StringRef Patch, StringRef Top) {
  std::string File;
  for (StringRef Line : split(Patch, '\n')) {
    if (Line.consume_front("+++ ")) {
      File = (Top + "/" + StringRef(unquote(Line)).split('/').second).str();
    } else if (Line.starts_with("@@ ")) {
      Line = Line.split('+').second;
      unsigned First = 0, Count = 1;
      Line.consumeInteger(10, First);
      if (Line.consume_front(","))
        Line.consumeInteger(10, Count);
      Ranges[File].push_back(Count ? std::pair(First, First + Count - 1)
                                   : std::pair(First + 1, First));
    }
  }
}

static Error noMergeBase(StringRef Ref, StringRef Top, Error Cause) {
  const std::string Said = toString(std::move(Cause));
  const bool Shallow =
      expectedToOptional(git(Top, {"rev-parse", "--is-shallow-repository"})) ==
      "true";
  return createStringError(
      "cannot find where HEAD left '" + Ref + "': " +
      (Shallow ? "this is a shallow clone; run 'git fetch --unshallow' and "
                 "fetch that branch, or set 'fetch-depth: 0' on GitHub or "
                 "'GIT_DEPTH: 0' on GitLab"
       : Said.empty() ? "they have no commit in common"
                      : Said + "; check the name, or fetch that branch"));
}

Expected<Changes> Changes::since(StringRef Ref, StringRef Folder) {
  Expected<std::string> Top = git(Folder, {"rev-parse", "--show-toplevel"});
  if (!Top)
    return createStringError("--diff needs a git repository: " +
                             toString(Top.takeError()));
  Expected<std::string> Base =
      git(*Top, {"merge-base", "--end-of-options", Ref, "HEAD"});
  if (!Base)
    return noMergeBase(Ref, *Top, Base.takeError());
  // Spelled out, since the user's git configuration may set any of them. With
  // its own indicator, an added line cannot pass for a header.
  Expected<std::string> Patch =
      git(*Top, {"diff", "--unified=0", "--inter-hunk-context=0", "--no-color",
                 "--no-ext-diff", "--no-textconv", "--find-renames",
                 "--ignore-cr-at-eol", "--submodule=diff", "--src-prefix=a/",
                 "--dst-prefix=b/", "--output-indicator-new=>", *Base, "--"});
  if (!Patch)
    return Patch.takeError();
  Expected<std::string> Untracked =
      git(*Top, {"ls-files", "--others", "--exclude-standard", "-z"});
  if (!Untracked)
    return Untracked.takeError();

  Changes Found;
  const std::string Real = realPath(*Top);
  Found.readPatch(*Patch, Real);
  for (const StringRef Name : split(*Untracked, '\0'))
    Found.Ranges[(Real + "/" + Name).str()] = {{1, UINT_MAX}};
  return Found;
}

bool Changes::overlap(const std::string &File, unsigned First,
                      unsigned Last) const {
  const auto Found = Ranges.find(File);
  return Found != Ranges.end() && any_of(Found->second, [&](auto Range) {
           return Range.first <= Last && First <= Range.second;
         });
}

bool Changes::touch(const Record &Found) const {
  return overlap(Found.At.File, std::min(Found.FirstLine, Found.At.Line),
                 std::max(Found.LastLine, Found.At.Line)) ||
         any_of(concat<const Remark>(Found.Notes, Found.Expansions),
                [&](const Remark &Each) {
                  return overlap(Each.At.File, Each.At.Line, Each.At.Line);
                });
}

} // namespace cudalint
