#include "driver/fix/TrialParse.h"
#include "checks/syntax/Functions.h"
#include "driver/cache/Dependencies.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudalint {
namespace {

/// The disk with some files' text replaced, under whatever name or link they
/// are opened.
class RepairedDisk : public WatchedDisk {
public:
  explicit RepairedDisk(const FileTexts &Texts) {
    for (const auto &[Path, Text] : Texts)
      if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Path, Id))
        Replaced[Id] = Text;
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Real = WatchedDisk::status(Path);
    if (!Real || !Replaced.contains(Real->getUniqueID()))
      return Real;
    return vfs::Status::copyWithNewSize(*Real,
                                        Replaced[Real->getUniqueID()].size());
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const ErrorOr<vfs::Status> Found = status(Path);
    if (!Found || !Replaced.contains(Found->getUniqueID()))
      return WatchedDisk::openFileForRead(Path);
    return std::make_unique<File>(*Found, Replaced[Found->getUniqueID()]);
  }

private:
  struct File : vfs::File {
    File(vfs::Status Metadata, StringRef Text)
        : Metadata(std::move(Metadata)), Text(Text) {}
    ErrorOr<vfs::Status> status() override { return Metadata; }
    ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                     bool, bool) override {
      return MemoryBuffer::getMemBufferCopy(Text, Name);
    }
    std::error_code close() override { return {}; }

    vfs::Status Metadata;
    StringRef Text;
  };

  std::map<sys::fs::UniqueID, StringRef> Replaced;
};

/// Parses units with the precompiled headers that the analysis has left.
class TrialParser {
public:
  explicit TrialParser(const FixContext &Run)
      : Shared(Run.Shared), Plan(Shared.planFor(Run.Jobs)) {}

  bool parsesAsWell(const Unit &Source, const ParseOutcome &Before,
                    const FileTexts &Texts) const {
    const Quality After = parse(Source, Texts);
    if (After.Outcome.Status > Before.Status ||
        After.Outcome.Guesses.size() > Before.Guesses.size())
      return false;
    if (After.Outcome.Status == FileStatus::Analysed)
      return true;
    const Quality Old = parse(Source, {});
    return After.Errors <= Old.Errors &&
           After.IntactFunctions >= Old.IntactFunctions;
  }

private:
  /// The counts are summed over the sides and architectures.
  struct Quality {
    ParseOutcome Outcome;
    size_t Errors = 0, IntactFunctions = 0;
  };

  Quality parse(const Unit &Source, const FileTexts &Texts) const {
    const auto Disk = makeIntrusiveRefCnt<RepairedDisk>(Texts);
    Quality Result;
    Result.Outcome =
        parseUnit(Source, Shared.parsing(Plan, *Disk),
                  [&](clang::ASTContext &AST, ir::Side) {
                    Result.Errors += AST.getDiagnostics().getNumErrors();
                    Result.IntactFunctions += syntax::userFunctions(AST).size();
                  });
    return Result;
  }

  const Workspace &Shared;
  PrefixPlan Plan;
};

} // namespace

std::vector<std::string> filesThatParseWorse(const FileTexts &Texts,
                                             ArrayRef<std::string> Suspects,
                                             const FixContext &Run) {
  // By identity, since a unit may read a file through a hard link.
  std::multimap<sys::fs::UniqueID, std::string> Names;
  for (const std::string &Path : Suspects)
    if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Path, Id))
      Names.emplace(Id, Path);
  std::vector<std::pair<size_t, std::vector<std::string>>> Readers;
  for (const auto &[Index, Result] : enumerate(Run.Results)) {
    std::vector<std::string> Read;
    for (const std::string &Path : Result.UserFiles)
      if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Path, Id))
        append_range(Read,
                     make_second_range(make_range(Names.equal_range(Id))));
    if (!Read.empty())
      Readers.emplace_back(Index, std::move(Read));
  }

  // A worker that crashes, or never runs, vouches for nothing.
  std::vector<bool> Passed(Readers.size());
  const TrialParser Parser(Run);
  runWorkers(
      Readers.size(), Run.Shared.Limits,
      [&](size_t Turn) -> std::string {
        const size_t Index = Readers[Turn].first;
        return Parser.parsesAsWell(Run.Jobs[Index].Source,
                                   Run.Results[Index].Outcome, Texts)
                   ? "passed"
                   : "";
      },
      [&](size_t Turn, const WorkerOutcome &Ended) {
        Passed[Turn] = Ended.Output == "passed";
      });
  std::vector<std::string> Worse;
  for (const auto &[Turn, Reader] : enumerate(Readers))
    if (!Passed[Turn])
      append_range(Worse, Reader.second);
  return Worse;
}

} // namespace cudalint
