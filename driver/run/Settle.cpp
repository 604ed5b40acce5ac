#include "driver/run/Settle.h"
#include "checks/ir/Module.h"
#include "driver/cache/Dependencies.h"
#include "driver/parse/Attempt.h"
#include "driver/run/UnitKey.h"
#include "driver/run/Workspace.h"
#include "driver/support/Interrupts.h"
#include "driver/support/Serialise.h"

using namespace llvm;

namespace cudalint {

using Words = std::vector<std::string>;

namespace {

/// The parses that were analysed for one entry of a file.
struct Parses {
  /// An index into candidates().
  size_t Candidate = 0;
  Words Host;
  std::vector<Words> Devices;
};

struct Trial {
  ParseOutcome Outcome;
  std::vector<Parses> Entries;
  std::vector<Dependency> Inputs;
};

auto fields(Parses &P) { return std::tie(P.Candidate, P.Host, P.Devices); }
auto fields(Trial &T) { return std::tie(T.Outcome, T.Entries, T.Inputs); }

/// The units through which a file may be read.
std::vector<const Unit *> candidates(const Unit &Source) {
  std::vector<const Unit *> All = {&Source};
  for (const Unit &Other : concat<const Unit>(Source.Includer, Source.Variants))
    append_range(All, candidates(Other));
  return All;
}

Trial parseAnew(const Unit &Source, ParseOptions Parsing) {
  const std::vector<const Unit *> All = candidates(Source);
  Parses Next;
  const auto Chosen = [&](const Unit &Parsed, const ParseSettings &Way) {
    Next.Candidate = find(All, &Parsed) - All.begin();
    Next.Host = standaloneFlags(Parsed, Way);
  };
  Parsing.Chosen = Chosen;
  Trial Result;
  Result.Outcome =
      parseUnit(Source, Parsing, [&](clang::ASTContext &, ir::Side Compiled) {
        if (Compiled == ir::Side::Device)
          Result.Entries.back().Devices.push_back(Next.Host);
        else
          Result.Entries.push_back(Next);
      });
  return Result;
}

/// Runs in a worker process.
std::string obtainTrial(const Unit &Source, const PrefixPlan &Plan,
                        const Workspace &Shared) {
  const auto Disk = makeIntrusiveRefCnt<WatchedDisk>();
  const ParseOptions Parsing = Shared.parsing(Plan, *Disk);
  if (!Shared.results())
    return pack(parseAnew(Source, Parsing));
  const Store &Cache = *Shared.results();
  // The flags hold absolute paths, so the entry serves only this checkout.
  const std::string Key =
      Cache.key("flags of " + Source.File + Source.Directory +
                describe(Source, {Source.Directory}));
  std::string Text = Cache.load(Key).value_or("");
  if (const std::optional<Trial> Known = unpack<Trial>(Text);
      Known && all_of(Known->Inputs, isUnchanged))
    return Text;
  std::ignore = Disk->status(Source.File);
  Trial Result = parseAnew(Source, Parsing);
  const std::optional<std::vector<Dependency>> Inputs = Disk->dependencies();
  if (Inputs)
    Result.Inputs = *Inputs;
  Text = pack(Result);
  if (Inputs && Result.Outcome.Status != FileStatus::Failed)
    Cache.save(Key, Text);
  return Text;
}

SettledEntry entryOf(const Unit &Parsed, const Parses &Done) {
  SettledEntry Entry{&Parsed, Done.Host};
  for (const Words &Macros : Parsed.DeviceFlags) {
    const auto Own = find_if(Done.Devices, [&](const Words &Flags) {
      return all_of(Macros, [&](auto &M) { return is_contained(Flags, M); });
    });
    if (Own != Done.Devices.end())
      Entry.Devices.push_back(*Own);
    else
      append_range(Entry.Devices.emplace_back(Done.Host), Macros);
  }
  return Entry;
}

SettledFile settle(const Unit &Source, const WorkerOutcome &Ended,
                   bool IsUnbuilt) {
  Trial Done = unpack<Trial>(Ended.Output)
                   .value_or(Trial{{FileStatus::Failed, Ended.Cause}});
  SettledFile File{Source.File,
                   {},
                   Done.Outcome.Cause,
                   Done.Outcome.Status >= FileStatus::Partial};
  // clang-tidy would fail on Python, and on a file that a run only names.
  if (Source.ClangFlags.empty() || Source.InlineSource ||
      (IsUnbuilt && Done.Outcome.Status == FileStatus::Partial))
    return File;
  if (Done.Entries.empty())
    Done.Entries.push_back(
        {.Host = standaloneFlags(Source, {.Macros = Source.DefaultDefines,
                                          .Internal = Source.OwnMacros})});
  const std::vector<const Unit *> All = candidates(Source);
  for (const Parses &Each : Done.Entries)
    File.Entries.push_back(entryOf(*All[Each.Candidate], Each));
  return File;
}

} // namespace

std::vector<SettledFile> settleFlags(const Project &Code,
                                     const Options &Given) {
  const ArrayRef<Job> Jobs = Code.jobs();
  const std::vector<size_t> Order = longestFirst(Jobs);
  std::vector<SettledFile> Files(Jobs.size());
  const HeldInterrupts Hold;
  Workspace Shared(Given, Jobs.size());
  Shared.CacheHasGrown = true;
  const PrefixPlan Plan = Shared.planFor(Jobs);
  runWorkers(
      Jobs.size(), Shared.Limits,
      [&](size_t Turn) {
        return obtainTrial(Jobs[Order[Turn]].Source, Plan, Shared);
      },
      [&](size_t Turn, const WorkerOutcome &Ended) {
        const Unit &Source = Jobs[Order[Turn]].Source;
        Files[Order[Turn]] =
            settle(Source, Ended, Code.inputs().Unbuilt.contains(Source.File));
      });
  return Files;
}

} // namespace cudalint
