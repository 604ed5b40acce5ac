#include "driver/lsp/ReadProject.h"
#include "driver/commands/Paths.h"
#include "driver/run/Lower.h"
#include "driver/run/Project.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudalint::editor {
namespace {

class Reader {
public:
  Reader(const Options &Given, const Project &Code, Child::Sender Send)
      : Given(Given), Code(Code), Send(Send) {}

  /// Sends the jobs, so that the open files need not wait for all the others.
  Error discover(const Index &Before) {
    if (!Code.jobs().empty() &&
        all_of(Code.jobs(), [](const Job &Work) { return Work.Rules.empty(); }))
      return createStringError("no rule is on; check --checks and Checks");
    if (!Given.Baseline.empty())
      if (Error Problem = readBaseline(Given.Baseline).moveInto(Entries))
        return Problem;
    StringMap<std::string> RealPaths;
    std::vector<LoweredUnit> Expected;
    for (const Job &Work : Code.jobsWithSupport()) {
      FileSet Reads{realPath(Work.Source.File)};
      for (const std::string &File : Work.Source.Included) {
        std::string &Real = RealPaths[File];
        Reads.insert(Real.empty() ? Real = realPath(File) : Real);
      }
      if (const auto Old = Before.Results.find(idOf(Work));
          Old != Before.Results.end())
        Reads.insert(Old->second.UserFiles.begin(),
                     Old->second.UserFiles.end());
      Expected.push_back({{.File = Work.Source.File,
                           .UserFiles = {Reads.begin(), Reads.end()}}});
      Known.Jobs[idOf(Work)] = {Work.Source, RootSettings::of(Work),
                                std::move(Reads)};
    }
    return send(ReadStep::Discovered, Expected);
  }

  Error analyseAll(Workspace &Shared) {
    Shared.OnProgress = [&](size_t Done, size_t Total) {
      Send(pack(ReadStep{ReadStep::Progressed, "", {}, Done, Total}));
    };
    Codebase Lowered = lowerJobs(Code.jobsWithSupport(), Code.root(), Shared);
    Shared.OnProgress = nullptr;
    Analysed All = analyse(Lowered, {.NeedsFixes = false}, Shared);
    for (auto [Work, Result] : zip(Lowered.Jobs, All.Files))
      Known.Results[idOf(Work)] = std::move(Result);
    for (const std::vector<size_t> &Program : All.Programs)
      for (UnitSet &Units = Known.Programs.emplace_back();
           const size_t Unit : Program)
        Units.insert(idOf(Lowered.Jobs[Unit]));
    return send(ReadStep::Finished, Lowered.Units);
  }

private:
  Error send(ReadStep::Kind Step, ArrayRef<LoweredUnit> Units) {
    if (Error Problem = survey(Code, Given, Units).moveInto(Known.Seen))
      return Problem;
    Known.Seen.useBaseline(Entries);
    Send(pack(ReadStep{Step, packIndex(Known), inputs()}));
    return Error::success();
  }

  FileSet inputs() const {
    FileSet Files = Known.Seen.Excluded;
    for (const std::string &File :
         concat<const std::string>(make_first_range(Known.Seen.Settings),
                                   make_first_range(Known.Seen.Units)))
      Files.insert(File);
    const std::string Here = currentDirectory();
    FileSet Folders{Code.root().str(), Here};
    for (const std::string &Folder : Folders)
      for (const StringRef Below : {"", "/build"})
        Files.insert((Folder + Below + "/compile_commands.json").str());
    for (const StringRef File : Files)
      for (StringRef Folder = sys::path::parent_path(File);
           isWithin(Code.root(), Folder) &&
           Folders.insert(Folder.str()).second;)
        Folder = sys::path::parent_path(Folder);
    for (const std::string &Folder : Folders)
      for (const StringRef Name : std::initializer_list<StringRef>{
               ConfigNames[0], ConfigNames[1], ".gitignore", "CMakeLists.txt",
               "Makefile"})
        Files.insert(inFolder(Folder, Name));
    for (const std::string &File : concat<const std::string>(
             Code.inputs().Databases, make_first_range(Code.configs().files())))
      Files.insert(File);
    if (!Given.Baseline.empty())
      Files.insert(inFolder(Here, Given.Baseline));
    return Files;
  }

  const Options &Given;
  const Project &Code;
  Child::Sender Send;
  Baseline Entries;
  Index Known;
};

Error tryToRead(const Options &Given, const Documents &Open,
                const Index &Before, Workspace &Shared, Child::Sender Send) {
  // A text may fail to parse only for want of the flags that it would lead to.
  overlay(Open, [](const Document &) { return true; });
  Expected<Project> Code = Project::open(Given);
  if (!Code)
    return Code.takeError();
  overlay(Open, [](const Document &) { return false; });
  Reader Whole(Given, *Code, Send);
  if (Error Problem = Whole.discover(Before))
    return Problem;
  return Whole.analyseAll(Shared);
}

} // namespace

void readProject(const Options &Given, const Documents &Open,
                 const Index &Before, Workspace &Shared, Child::Sender Send) {
  if (Error Problem = tryToRead(Given, Open, Before, Shared, Send))
    Send(pack(ReadStep{ReadStep::Failed, toString(std::move(Problem))}));
  // Each edit adds to the cache, and each pause leads here.
  if (const Store *Cache = Shared.results())
    Cache->trim();
}

} // namespace cudalint::editor
