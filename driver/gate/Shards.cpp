#include "driver/gate/Shards.h"
#include "checks/config/Text.h"
#include "driver/support/Hash.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {

// Not static, for pack() finds them by the argument's namespace.
auto fields(Snapshot &S) { return std::tie(S.Seen, S.Code); }
auto fields(FileChange &C) { return std::tie(C.OldName, C.IsNew, C.Lines); }
auto fields(Shard &S) {
  return std::tie(S.Run, S.Today, S.HasDiff, S.Changes, S.Before,
                  S.ProblemBefore);
}

std::vector<Job> takeShard(ArrayRef<Job> Jobs, unsigned Index, unsigned Count) {
  std::vector<Job> Taken;
  for (const auto [Turn, Which] : enumerate(longestFirst(Jobs))) {
    // Dealt there and back, so that no shard always gets the larger file.
    const unsigned Seat = Turn % Count;
    if (Index == (Turn / Count % 2 ? Count - Seat : Seat + 1))
      Taken.push_back(Jobs[Which]);
  }
  return Taken;
}

json::Value describeShard(const Shard &Part) {
  const std::string Bytes = pack(Part);
  return json::Object{
      {"index", Part.Index},
      {"count", Part.Count},
      {"run", stableHash(pack(Part.Run))},
      // As one string: it is for --merge alone, and no part of the format.
      {"survey", encodeBase64(Bytes)},
      {"checksum", stableHash(Bytes)}};
}

static std::optional<Shard> decode(const json::Object &Fields) {
  std::vector<char> Bytes;
  if (errorToBool(decodeBase64(Fields.getString("survey").value_or(""), Bytes)))
    return std::nullopt;
  const StringRef Packed(Bytes.data(), Bytes.size());
  return Fields.getString("checksum") == stableHash(Packed)
             ? unpack<Shard>(Packed)
             : std::nullopt;
}

Expected<Shard> parseShard(StringRef Path, StringRef Text) {
  const auto Report = expectedToOptional(parseJson(Text));
  const json::Object *Top = Report ? Report->getAsObject() : nullptr;
  if (const json::Object *Fields = Top ? Top->getObject("shard") : nullptr)
    if (std::optional<Shard> Part = decode(*Fields)) {
      Part->Path = Path;
      Part->Index = Fields->getInteger("index").value_or(0);
      Part->Count = Fields->getInteger("count").value_or(0);
      if (Part->Index >= 1 && Part->Index <= Part->Count)
        return std::move(*Part);
    }
  return createStringError("'" + Path +
                           "' is damaged or is no shard's report; write it "
                           "with this release's --shard I/N --format=json");
}

static void add(Snapshot &Whole, Snapshot Part) {
  Whole.Code.add(std::move(Part.Code));
  Survey &All = Whole.Seen, &More = Part.Seen;
  append_range(All.Files, More.Files);
  All.Settings.merge(More.Settings);
  All.Excluded.merge(More.Excluded);
  All.Units.merge(More.Units);
  for (std::string &Warning : More.Warnings)
    if (!is_contained(All.Warnings, Warning))
      All.Warnings.push_back(std::move(Warning));
  All.AllowPartial &= More.AllowPartial;
  All.Unfinished |= More.Unfinished;
}

/// Shards may have run in different checkouts.
static void add(Shard &Whole, Shard Part) {
  const std::string From = Part.Today.Seen.Root, To = Whole.Today.Seen.Root;
  Part.Today.move(From, To);
  Part.Before.move(From, To);
  add(Whole.Today, std::move(Part.Today));
  add(Whole.Before, std::move(Part.Before));
  for (auto &[File, Change] : Part.Changes) {
    Change.OldName = moved(Change.OldName, From, To);
    Whole.Changes.try_emplace(moved(File, From, To), std::move(Change));
  }
  if (Whole.ProblemBefore.empty())
    Whole.ProblemBefore = std::move(Part.ProblemBefore);
}

static Error checkSameRun(const Shard &A, const Shard &B) {
  if (A.Count == B.Count && A.Run == B.Run)
    return Error::success();
  StringRef Aspect = "number of shards";
  for (const auto &Each : A.Run)
    if (!is_contained(B.Run, Each))
      Aspect = Each.first;
  return createStringError("'" + A.Path + "' and '" + B.Path +
                           "' are from different runs: they differ in their " +
                           Aspect);
}

Expected<Shard> joinShards(std::vector<Shard> Parts) {
  for (const Shard &Part : Parts)
    if (Error Problem = checkSameRun(Parts.front(), Part))
      return Problem;
  const unsigned Count = Parts.front().Count;
  std::map<unsigned, Shard> ByIndex;
  for (Shard &Part : Parts)
    if (const unsigned Index = Part.Index;
        !ByIndex.try_emplace(Index, std::move(Part)).second)
      return createStringError(
          formatv("shard {0}/{1} is given twice", Index, Count));
  for (unsigned Index = 1; Index <= Count; ++Index)
    if (!ByIndex.contains(Index))
      return createStringError(
          formatv("shard {0}/{1} is missing", Index, Count));
  Shard Whole = std::move(ByIndex.extract(1).mapped());
  for (Shard &Part : make_second_range(ByIndex))
    add(Whole, std::move(Part));
  return Whole;
}

Survey surveyShards(Shard Whole, const Request &Asked, Workspace &Shared) {
  Whole.Today.Code.Sources.HasCheckout = Whole.Before.Code.Sources.HasCheckout =
      false;
  Survey Today = std::move(Whole.Today).complete(Asked, Shared);
  if (Whole.HasDiff)
    markChanges(Today, Whole.Changes, [&]() -> Expected<Survey> {
      if (!Whole.ProblemBefore.empty())
        return createStringError(Whole.ProblemBefore);
      return std::move(Whole.Before).complete({.NeedsFixes = false}, Shared);
    });
  return Today;
}

} // namespace cudalint
