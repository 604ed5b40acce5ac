#include "driver/commands/Supporting.h"
#include "driver/commands/Names.h"
#include "driver/support/Files.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"
#include <map>

using namespace llvm;

namespace cudalint {
namespace {

// In the measure of Unit::Weight.
constexpr size_t StartUpCost = 20'000, LeastBudget = 4'000'000;
/// The budget is the CUDA files' own weight over this, if that is more.
constexpr size_t BudgetDivisor = 16;

Names namesOf(StringRef File) {
  return namesIn(expectedToOptional(readFile(File)).value_or(""));
}

class Chooser {
public:
  Chooser(ArrayRef<const Unit *> Cuda, ArrayRef<Unit> Plain)
      : Plain(Plain), Own(Plain.size()), IsSettled(Plain.size()) {
    std::vector<Names> OfCuda;
    for (const Unit *Source : Cuda) {
      Budget += Source->Weight / BudgetDivisor;
      Read.insert(Source->File);
      for (const uint64_t Name :
           OfCuda.emplace_back(namesOf(Source->File)).Defined)
        ++Symbols[Name].Definitions;
    }
    Budget = std::max(Budget, LeastBudget);
    index();
    for (const auto [Source, Its] : zip(Cuda, OfCuda))
      follow(*Source, Its);
  }

  /// The nearest to the CUDA files go first, and of those the most strongly
  /// tied.
  Support run() {
    Support Result;
    while (!Ties.empty()) {
      std::vector<std::pair<size_t, size_t>> Ranked(Ties.begin(), Ties.end());
      Ties.clear();
      stable_sort(Ranked, [](auto &A, auto &B) { return A.second > B.second; });
      for (const size_t Index : make_first_range(Ranked)) {
        // A file that another includes is read with it.
        if (std::exchange(IsSettled[Index], true) ||
            Read.contains(Plain[Index].File))
          continue;
        const size_t Cost = Plain[Index].Weight + StartUpCost;
        if (Cost > Budget) {
          ++Result.LeftOut;
          continue;
        }
        Budget -= Cost;
        Result.Chosen.push_back(&Plain[Index]);
        follow(Plain[Index], Own[Index]);
      }
    }
    sort(Result.Chosen);
    return Result;
  }

private:
  struct Symbol {
    size_t Definitions = 0;
    /// Indices into Plain, until they have been tied in.
    std::vector<size_t> Definers, Users;
  };

  void index() {
    for (const auto [Index, Source] : enumerate(Plain)) {
      Own[Index] = namesOf(Source.File);
      // A file of PyTorch bindings often leaves the wrappers to its headers.
      if (!Source.UmbrellaHeaders.empty())
        for (const std::string &Header : Source.Included)
          Own[Index].Used.insert_range(namesOf(Header).Used);
      for (const uint64_t Name : Own[Index].Defined) {
        ++Symbols[Name].Definitions;
        Symbols[Name].Definers.push_back(Index);
      }
    }
    for (const auto [Index, Its] : enumerate(Own))
      for (const uint64_t Name : Its.Used)
        if (const auto Found = Symbols.find(Name);
            Found != Symbols.end() && !Its.Defined.contains(Name))
          Found->second.Users.push_back(Index);
  }

  /// A name that many files define says little.
  void tie(uint64_t Name, std::vector<size_t> Symbol::*Files) {
    constexpr size_t UniqueName = 1000;
    if (const auto Found = Symbols.find(Name); Found != Symbols.end())
      for (const size_t Index : std::exchange(Found->second.*Files, {}))
        Ties[Index] += UniqueName / Found->second.Definitions;
  }

  void follow(const Unit &Source, const Names &Its) {
    for (const uint64_t Name : Its.Defined)
      tie(Name, &Symbol::Users);
    for (const uint64_t Name : Its.Used)
      tie(Name, &Symbol::Definers);
    for (const std::string &Header : Source.Included)
      if (Read.insert(Header).second)
        for (const Names InHeader = namesOf(Header);
             const uint64_t Name : InHeader.Used)
          tie(Name, &Symbol::Definers);
  }

  ArrayRef<Unit> Plain;
  std::vector<Names> Own;
  SmallVector<bool> IsSettled;
  DenseMap<uint64_t, Symbol> Symbols;
  StringSet<> Read;
  /// How strongly the last round's files are tied to each of Plain.
  std::map<size_t, size_t> Ties;
  size_t Budget = 0;
};

} // namespace

Support chooseSupport(ArrayRef<const Unit *> Cuda, ArrayRef<Unit> Plain) {
  return Cuda.empty() || Plain.empty() ? Support() : Chooser(Cuda, Plain).run();
}

} // namespace cudalint
