#include "checks/models/Api.h"
#include "checks/models/Description.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>
#include <random>

using namespace cudalint::api;
using llvm::StringRef;

namespace {

std::string errorOf(StringRef Text) {
  return toString(parseUserFunction(Text).takeError());
}

TEST(ApiTable, SeesThroughTheEndingsThatMacrosAdd) {
  EXPECT_EQ(lookup("cublasSgemm_v2_64", 14), lookup("cublasSgemm", 14));
  EXPECT_EQ(lookup("cuMemcpyHtoDAsync_v2_ptsz", 4)->Name, "cuMemcpyHtoDAsync");
  EXPECT_EQ(lookup("cudaMemcpy_ptds", 4)->Does, Action::Copy);
  EXPECT_EQ(lookup("free_v2", 1), nullptr);
}

TEST(ApiTable, TellsOverloadsApartByArity) {
  EXPECT_EQ(lookup("cudaMallocAsync", 3)->position(Role::Stream), 2U);
  EXPECT_EQ(lookup("cudaMallocAsync", 4)->position(Role::Stream), 3U);
  // The legacy cublas.h routine, which has no handle.
  EXPECT_EQ(lookup("cublasSgemm", 13), nullptr);
}

TEST(ApiTable, NamesOnlyFunctionsThatItHolds) {
  auto Find = [](StringRef Name) -> const Function * {
    for (unsigned Arity = 1; Arity <= 6; ++Arity)
      if (const Function *Found = lookup(Name, Arity))
        return Found;
    return nullptr;
  };
  forEachFunction([&](const Function &Entry) {
    SCOPED_TRACE(Entry.Name);
    for (const std::string &Name : Entry.ReleasedBy)
      EXPECT_TRUE(Find(Name) && Find(Name)->Does == Action::Release) << Name;
    for (const std::string &Name : {Entry.ToSymbolForm, Entry.FromSymbolForm})
      EXPECT_TRUE(Name.empty() || Find(Name)->position(Role::Symbol)) << Name;
  });
}

TEST(ApiTable, NoRowHidesAnother) {
  forEachFunction([](const Function &Entry) {
    EXPECT_EQ(lookup(Entry.Name, Entry.Roles.size()), &Entry) << Entry.Name;
  });
}

TEST(ApiDescription, ReadsAQualifiedWrapper) {
  Function Read = cantFail(parseUserFunction(
      " gpu::Pool::get : acquire device(_, bytes) released-by=put|drop\r\n"));
  EXPECT_EQ(Read.Name, "gpu::Pool::get");
  EXPECT_EQ(Read.Kind, Resource::DeviceMemory);
  EXPECT_EQ(Read.position(Role::Bytes), 1U);
  EXPECT_EQ(llvm::join(Read.ReleasedBy, " "), "put drop");
}

TEST(ApiDescription, SaysWhatIsWrong) {
  for (auto [Text, Message] : std::initializer_list<std::array<StringRef, 2>>{
           {"acquire device(bytes)", "function's name and a colon"},
           {"f: aquire device", "did you mean 'acquire'?"},
           {"f: acquire (bytes)", "missing resource"},
           {"f: acquire device(bytes", "missing ')'"},
           {"f: release device()", "role 'target'"},
           {"f: compute(in ld=m)", "must name other arguments"},
           {"f: sync-device released-by=g", "'acquire' only"},
           {"f: fill(dst count) element-size=0", "number of bytes"}})
    EXPECT_TRUE(StringRef(errorOf(Text)).contains(Message)) << errorOf(Text);
}

class Descriptions : public testing::Test {
protected:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 Random{7};

  template <typename T> T pick(std::initializer_list<T> Choices) {
    return Choices.begin()[Random() % Choices.size()];
  }

  /// A valid description, with what it should be read as.
  std::string generate(Function &Meant) {
    auto Gap = [&] { return pick({" ", ",", ", ", "\t", "\r\n"}); };
    std::string Text = pick({"compute(", " compute ("});
    for (unsigned Position = 0, End = Random() % 12; Position < End;
         ++Position) {
      auto [Word, Given] =
          pick<std::pair<std::string, Role>>({{"_", Role::Other},
                                              {"_n", Role::Other},
                                              {"in", Role::OperandIn},
                                              {"input", Role::Input},
                                              {"scalar-out", Role::ScalarOut},
                                              {"stream", Role::Stream}});
      Meant.Roles.push_back(Given);
      if (Given != Role::Other && pick({true, false})) {
        Meant.MayBeNull.push_back(Position);
        Word += '?';
      }
      Text += Word + Gap();
    }
    Meant.OpenEnded = pick({true, false});
    Meant.WaitsForDevice = pick({true, false});
    return Text + (Meant.OpenEnded ? "...)" : ")") + Gap() +
           (Meant.WaitsForDevice ? "waits" : "");
  }
};

TEST_F(Descriptions, AreReadAsMeant) {
  for (int Round = 0; Round < 1000; ++Round) {
    Function Meant;
    std::string Text = generate(Meant);
    SCOPED_TRACE(Text);
    auto Read = parseDescription(Text);
    ASSERT_TRUE(bool(Read)) << toString(Read.takeError());
    EXPECT_EQ(Read->Roles, Meant.Roles);
    EXPECT_EQ(Read->MayBeNull, Meant.MayBeNull);
    EXPECT_EQ(Read->OpenEnded, Meant.OpenEnded);
    EXPECT_EQ(Read->WaitsForDevice, Meant.WaitsForDevice);
  }
}

TEST_F(Descriptions, WhenMistypedAreRefusedOrStayInBounds) {
  unsigned Refused = 0, Accepted = 0;
  for (int Round = 0; Round < 3000; ++Round) {
    Function Unused;
    std::string Text = "f: " + generate(Unused);
    Text.replace(Random() % Text.size(), Random() % 3,
                 pick({"", "(", ")", "?", ":", "::", "=", " ld=n ",
                       " ld=n?n:n ", "...", "\xE9"}));
    SCOPED_TRACE(Text);
    auto Read = parseUserFunction(Text);
    if (!Read) {
      ++Refused;
      EXPECT_NE(toString(Read.takeError()), "");
      continue;
    }
    ++Accepted;
    for (unsigned Position : Read->MayBeNull)
      EXPECT_LT(Position, Read->Roles.size());
    for (const LeadingDimension &Bound : Read->LeadingDimensions)
      EXPECT_LT(std::max({Bound.Position, Bound.Rows, Bound.RowsOtherwise,
                          Bound.Selector.value_or(0)}),
                Read->Roles.size());
  }
  EXPECT_GT(Refused, 100U);
  EXPECT_GT(Accepted, 100U);
}

} // namespace
