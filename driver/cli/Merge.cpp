#include "driver/cli/Merge.h"
#include "checks/config/Text.h"
#include "driver/cli/Destinations.h"
#include "driver/gate/Shards.h"
#include "driver/support/Interrupts.h"

using namespace llvm;

namespace cudalint {

static Expected<Shard> readShards(ArrayRef<std::string> Reports) {
  std::vector<Shard> Parts;
  for (const std::string &Path : Reports) {
    Expected<std::string> Text = readText(Path);
    if (!Text)
      return Text.takeError();
    if (Error Problem = parseShard(Path, *Text).moveInto(Parts.emplace_back()))
      return Problem;
  }
  return joinShards(std::move(Parts));
}

Expected<ExitStatus> mergeShards(const Options &Given) {
  Expected<Shard> Joined = readShards(Given.Asked.Paths);
  if (!Joined)
    return Joined.takeError();
  if (Error Problem = checkDestinations(Given, filesRead(Joined->Today.Code)))
    return Problem;
  if (!Given.Baseline.empty()) {
    Expected<Baseline> Known = readBaseline(Given.Baseline);
    if (!Known)
      return Known.takeError();
    Joined->Today.Seen.useBaseline(std::move(*Known));
  }
  const HeldInterrupts Hold;
  Workspace Shared(Given.Limits);
  Shared.ShowsProgress = showsProgress(Given);
  Request Asked;
  Asked.Options.TimeRules = Given.Stats;
  Survey Whole = surveyShards(std::move(*Joined), Asked, Shared);
  if (Given.FailOn) {
    for (Record &Found : Whole.Findings)
      Found.FailOn = *Given.FailOn;
    for (Suppression &Comment : Whole.Comments)
      Comment.FailOn = *Given.FailOn;
  }
  Whole.AllowPartial |= Given.AllowPartial;
  if (!Given.Excludes.empty() || !Given.ConfigFile.empty() ||
      !Given.Root.empty() || !Given.Asked.Flags.empty() ||
      !Given.Asked.Database.empty() || Given.PageableMemoryAccess ||
      Given.EdgeInputs || (Given.UnusedNolint && !Whole.ReportUnused))
    Whole.Warnings.emplace_back(
        "--merge takes the files, flags and settings from "
        "the shards, and not from its own options");
  Survey Shown = Whole;
  if (!Given.WriteBaseline.empty()) {
    if (!all_of(Whole.Findings, [](auto &Found) { return Found.Touched; }))
      return createStringError("shards that ran with --diff make no baseline");
    Shown.useBaseline({});
  }
  const Verdict Result = judge(std::move(Shown));
  if (Error Problem = emit(Given, render(Given, Result, nullptr)))
    return Problem;
  return conclude(Given, Whole, Result);
}

} // namespace cudalint
