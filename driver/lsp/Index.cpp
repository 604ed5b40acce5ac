#include "driver/lsp/Index.h"
#include <algorithm>

using namespace llvm;

namespace cudalint {

// Not static, for pack() finds them by the argument's namespace. They bind each
// member, so that one which is added and not listed here does not compile.
auto fields(GeneratedHeader &Header) {
  auto &[Path, Text, Guess] = Header;
  return std::tie(Path, Text, Guess);
}
auto fields(GuessedHeader &Header) {
  auto &[Path, Guess, Suspicion, Rivals] = Header;
  return std::tie(Path, Guess, Suspicion, Rivals);
}
auto fields(AbsentPackage &Package) {
  auto &[Headers, Cause, Remedy] = Package;
  return std::tie(Headers, Cause, Remedy);
}
auto fields(Unit &Source) {
  auto &[A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W,
         X] = Source;
  return std::tie(A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U,
                  V, W, X);
}

namespace editor {

auto fields(PortableJob &J) { return std::tie(J.Source, J.Settings, J.Reads); }
auto fields(Index &I) {
  return std::tie(I.Jobs, I.Seen, I.Results, I.Programs);
}

std::string packIndex(const Index &Known) { return pack(Known); }

std::optional<Index> unpackIndex(StringRef Bytes) {
  return unpack<Index>(Bytes);
}

std::vector<Job> Index::jobsOf(const UnitSet &Units) const {
  std::vector<Job> All;
  for (const UnitId &Id : Units) {
    const PortableJob &Known = Jobs.at(Id);
    All.push_back({Known.Source, Known.Settings.rules(), {}, Id.second});
    Known.Settings.applyTo(All.back().Options);
  }
  return All;
}

bool Index::reads(const UnitId &Id, const std::string &File) const {
  const auto Result = Results.find(Id);
  return Jobs.at(Id).Reads.contains(File) ||
         (Result != Results.end() &&
          is_contained(Result->second.UserFiles, File));
}

std::vector<UnitId> Index::readersOf(const std::string &File) const {
  std::vector<UnitId> Readers;
  for (const UnitId &Id : make_first_range(Jobs))
    if (reads(Id, File))
      Readers.push_back(Id);
  stable_sort(Readers, [&](const UnitId &A, const UnitId &B) {
    return Jobs.at(A).Source.Weight < Jobs.at(B).Source.Weight;
  });
  return Readers;
}

static bool mentions(const Record &Found, StringRef File) {
  const auto IsThere = [&](const auto &Each) { return Each.At.File == File; };
  return IsThere(Found) || any_of(Found.Notes, IsThere) ||
         any_of(Found.Calls, IsThere);
}

UnitSet Index::affectedBy(const std::string &File) const {
  UnitSet Units;
  // Of the readers that have yet to be analysed, one will do for now.
  for (const UnitId &Id : readersOf(File))
    if (Units.empty() || Results.contains(Id) || Id.first == File)
      Units.insert(Id);
  for (const auto &[Id, Result] : Results)
    if (any_of(Result.Findings,
               [&](const Record &Found) { return mentions(Found, File); }))
      Units.insert(Id);
  return Units;
}

UnitSet Index::linkedWith(const UnitSet &Units) const {
  UnitSet Scope = Units;
  for (const UnitSet &Program : Programs)
    if (any_of(Program, [&](const UnitId &Id) { return Units.contains(Id); }))
      Scope.insert(Program.begin(), Program.end());
  return Scope;
}

bool Index::liesWithin(const UnitId &Id, const UnitSet &Scope) const {
  return all_of(Programs, [&](const UnitSet &Program) {
    return !Program.contains(Id) || std::ranges::includes(Scope, Program);
  });
}

void Index::replaceJobs(Index Newer) {
  Jobs = std::move(Newer.Jobs);
  Seen = std::move(Newer.Seen);
  const auto IsGone = [&](const UnitId &Id) { return !Jobs.contains(Id); };
  std::erase_if(Results, [&](const auto &Each) { return IsGone(Each.first); });
  for (UnitSet &Program : Programs)
    std::erase_if(Program, IsGone);
}

} // namespace editor
} // namespace cudalint
