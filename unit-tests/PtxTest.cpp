// Random statements are spelled in random ways, and must read back the same.

#include "checks/models/Ptx.h"
#include "checks/lower/PtxParser.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>
#include <random>

using namespace cudalint;
using namespace cudalint::ir;

namespace {

std::string spell(const PtxValue &Value) {
  return (Value.IsNegated ? "!" : "") +
         (Value.Kind == PtxKind::Name
              ? Value.Name
              : (Value.Kind == PtxKind::Argument ? "%" : "") +
                    std::to_string(Value.Number));
}

/// Gap gives what goes between two tokens.
std::string spell(const PtxStatement &Whole,
                  llvm::function_ref<std::string()> Gap) {
  if (Whole.IsLabel)
    return Whole.Name + Gap() + ": ";
  std::string Text = Whole.IsGuarded ? "@" + spell(Whole.Guard) + " " : "";
  Text += Gap() + Whole.Name + " ";
  llvm::ListSeparator Comma(",");
  for (const PtxOperand &Each : Whole.Operands) {
    constexpr const char *Marks[][3] = {{"", "", ""},
                                        {"{", ",", "}"},
                                        {"[", "+", "]"},
                                        {"[", ",", "]"},
                                        {"", "|", ""}};
    const auto &[Open, Between, Close] = Marks[int(Each.Form)];
    Text += llvm::StringRef(Comma).str() + Gap() + Open;
    llvm::ListSeparator Next(Between);
    for (const PtxValue &Part : Each.Parts)
      Text += llvm::StringRef(Next).str() + Gap() + spell(Part);
    Text += Close;
  }
  return Text + Gap() + ";";
}

TEST(Ptx, ReadsBackWhatIsWritten) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 Random(1);
  const auto Pick = [&](std::initializer_list<const char *> Choices) {
    return std::string(Choices.begin()[Random() % Choices.size()]);
  };
  const auto Value = [&](bool IsPredicate) {
    const auto Kind =
        PtxKind(IsPredicate ? 2 + Random() % 2 : 1 + Random() % 3);
    return PtxValue{Kind, IsPredicate && Random() % 2 != 0,
                    int64_t(Random() % 8) - (Kind == PtxKind::Number ? 4 : 0),
                    Pick({"p", "tid.x", "_", "$t1"})};
  };
  for (int Round = 0; Round < 500; ++Round) {
    std::string Plain, Noisy, Again;
    for (unsigned Count = Random() % 5; Count > 0; --Count) {
      PtxStatement Made{"L1", Random() % 6 == 0};
      if (!Made.IsLabel)
        Made = {Pick({"add.u32", "exit", "ld.shared::cta.v2.b32"}), false,
                Random() % 3 == 0, Value(true)};
      for (unsigned Left = Made.IsLabel ? 0 : Random() % 4; Left > 0; --Left) {
        PtxOperand &Added = Made.Operands.emplace_back(PtxForm(Random() % 5));
        Added.Parts.push_back(Value(false));
        if (Added.Form != PtxForm::Plain)
          Added.Parts.push_back(Value(false));
      }
      Plain += spell(Made, [] { return ""; });
      Noisy += Pick({"", "{", "}", ".reg .pred p;"}) + spell(Made, [&] {
                 return Pick({"", " ", "\n\t", "/* ; */", "// ,\n"});
               });
    }
    for (const PtxStatement &Each :
         lower::parsePtx(Noisy, 8).value_or(std::vector<PtxStatement>()))
      Again += spell(Each, [] { return ""; });
    ASSERT_EQ(Again, Plain) << Noisy;
  }
}

TEST(Ptx, RefusesWhatIsNoWholeStatement) {
  for (const char *Text :
       {"add.u32 %0, %1", "mov.u32 %2, 1;", "ld.u32 %0, [%1;",
        "ld%1.u32 %0, [x];", "mov.u32 , 1;"})
    EXPECT_FALSE(lower::parsePtx(Text, 2)) << Text;
}

TEST(Ptx, TheLongestNameCounts) {
  using api::Mnemonic, api::PtxEffect;
  EXPECT_EQ(Mnemonic("cp.async.bulk.tensor.2d").effect(), PtxEffect::BulkCopy);
  EXPECT_EQ(Mnemonic("cp.async.bulk.wait_group.read").effect(),
            PtxEffect::WaitGroups);
  EXPECT_EQ(Mnemonic("st.async.shared::cluster.b32").effect(),
            PtxEffect::Unknown);
  EXPECT_EQ(Mnemonic("tcgen05.wait::ld.sync").effect(), PtxEffect::Harmless);
  EXPECT_EQ(Mnemonic("cvt.u32.u64").type(1).Bits, 64U);
}

} // namespace
