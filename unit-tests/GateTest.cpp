#include "checks/config/Config.h"
#include "checks/config/Text.h"
#include "driver/gate/Baseline.h"
#include "driver/gate/LineMap.h"
#include "driver/result/Serialise.h"
#include "driver/result/Statements.h"
#include "driver/support/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"
#include "gtest/gtest.h"
#include <random>

using namespace cudalint;
using namespace llvm;

namespace {

class Seeded : public testing::TestWithParam<unsigned> {
protected:
  std::string bytes() {
    std::string Text(Random() % 12, 0);
    for (char &Byte : Text)
      Byte = static_cast<char>(Random());
    return Text;
  }
  std::mt19937 Random{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Gate, Seeded, testing::Range(0U, 40U));

TEST_P(Seeded, ResultsSurvivePackingAndCutOnesAreRefused) {
  FileResult Sent{bytes()};
  Sent.Seconds["parse"] = 0.25;
  Record &Found = Sent.Findings.emplace_back();
  Found.At = {bytes(), 1, 2, 3, bytes()};
  Found.Notes = {{Found.At, bytes()}};
  Found.Fix = {{Found.At, Found.At, 4, bytes(), bytes()}};
  const std::string Text = pack(Sent);
  const std::optional<FileResult> Received = unpack<FileResult>(Text);
  ASSERT_TRUE(Received);
  EXPECT_EQ(Received->File, Sent.File);
  EXPECT_EQ(Received->Seconds, Sent.Seconds);
  EXPECT_TRUE(Received->Findings == Sent.Findings);
  EXPECT_FALSE(unpack<FileResult>(Text.substr(0, Random() % Text.size())));
}

TEST_P(Seeded, PrintableTextIsUtf8WithoutControls) {
  const std::string Text = printable(bytes());
  EXPECT_TRUE(json::isUTF8(Text));
  EXPECT_TRUE(none_of(Text, [](unsigned char Byte) { return Byte < ' '; }));
}

TEST_P(Seeded, LayoutDoesNotChangeAStatement) {
  const char *Gaps[] = {" ", "\n", "\r\n\t", " /* ; { */ ", " // }\n"};
  const char *Openings[] = {"a ( ) ;", "if ( f ( x ) )", "if ( x ) {", "else",
                            "for ( ; i < n ; ++ i )"};
  std::string Text = "#define M(x) x\n";
  const auto Add = [&](StringRef Tokens) {
    for (const StringRef Token : split(Tokens, ' '))
      Text += Token.str() + Gaps[Random() % std::size(Gaps)];
  };
  Add(Openings[Random() % std::size(Openings)]);
  Add("copy ( & here , sizeof ( unsigned int ) , \";\" ) ; next ( ) ;");
  EXPECT_EQ(Statements(Text).around(Text.find("here")).Tokens,
            "copy(&here, sizeof(unsigned int), \";\")");
}

TEST_P(Seeded, EachBaselineEntryCancelsExactlyOneFinding) {
  unsigned Line = 0;
  const auto Any = [&] {
    Record Found{{"/root/" + utostr(Random() % 2), ++Line}, "rule"};
    Found.Origins = utostr(Random() % 2);
    if (Random() % 2)
      Found.Calls = {
          {Found.At, {}, utostr(Random() % 2), utostr(Random() % 2)}};
    Found.Function = utostr(Random() % 3);
    Found.Code = utostr(Random() % 3);
    return Found;
  };
  std::vector<Record> Findings(8);
  std::ranges::generate(Findings, Any);
  Baseline Known;
  for (const Record &Found : Findings)
    Known.push_back(BaselineEntry::of(Found, "/root"));
  const size_t New = Random() % 4;
  std::generate_n(std::back_inserter(Findings), New, Any);
  std::ranges::shuffle(Findings, Random);
  EXPECT_TRUE(cancel(Findings, Known, "/root", [](StringRef) {
                return false;
              }).empty());
  EXPECT_EQ(Findings.size(), New);
}

TEST_P(Seeded, UntouchedLinesLeadBackToWhereTheyWere) {
  std::string Patch;
  // For each of today's lines, its old number, or 0 if it is new.
  std::vector<unsigned> Origins;
  for (unsigned Old = 0; Old < 40;) {
    const unsigned Removed = Random() % 3, Added = Random() % 3;
    if (Removed + Added > 0)
      Patch += formatv("@@ -{0},{1} +{2},{3} @@\n+@@ -1 +1 @@\n",
                       Old + (Removed > 0), Removed,
                       Origins.size() + (Added > 0), Added);
    Old += Removed;
    Origins.resize(Origins.size() + Added);
    for (unsigned Kept = 1 + Random() % 3; Kept > 0; --Kept)
      Origins.push_back(++Old);
  }
  const LineMap Lines = LineMap::ofPatch(Patch);
  for (unsigned Line = 1; Line <= Origins.size(); ++Line) {
    const unsigned Old = Origins[Line - 1];
    EXPECT_EQ(Lines.touches(Line, Line) ? 0 : Lines.oldLine(Line), Old);
    if (Line > 1 && Old && Origins[Line - 2]) {
      EXPECT_EQ(Lines.touches(Line - 1, Line), Origins[Line - 2] != Old - 1);
    }
  }
}

TEST_P(Seeded, BracketsInStringsAreNoNesting) {
  const unsigned Depth = 55 + Random() % 20;
  json::Value Nested = utf8(bytes() + "\\\"" + std::string(99, '[') + "\\");
  for (unsigned I = 0; I < Depth; ++I)
    Nested = json::Array{std::move(Nested), "]}"};
  const auto Read = expectedToOptional(parseJson(formatv("{0}", Nested).str()));
  EXPECT_EQ(Read == Nested, Depth <= 64);
}

bool excludes(StringRef Glob, StringRef Path) {
  IgnoreRules Rules;
  Rules.add("/top", Glob);
  return Rules.covers(("/top/" + Path).str());
}

TEST_P(Seeded, DoubleStarsStandForAnyFolders) {
  std::string Glob, Pattern, Path;
  for (int I = 0; I < 4; ++I) {
    const std::string Folder = Random() % 2 ? "a/" : "b/";
    const bool IsWild = Random() % 2;
    Glob += IsWild ? "**/" : Folder;
    Pattern += IsWild ? "([ab]/)*" : Folder;
  }
  const Regex Reference("^" + Pattern + "f$");
  for (int I = 0; I < 8; ++I, Path += Random() % 2 ? "a/" : "b/")
    EXPECT_EQ(excludes(Glob + "f", Path + "f"), Reference.match(Path + "f"))
        << Glob << " " << Path;
}

TEST(Excludes, ReadsGlobsAsGitignoreDoes) {
  EXPECT_TRUE(excludes("vendor", "a/vendor/b.cu"));
  EXPECT_TRUE(excludes("vendor/", "vendor/a/b.cu"));
  EXPECT_TRUE(excludes("vendor/**", "vendor/a/b.cu"));
  EXPECT_TRUE(excludes("*.gen.cu", "a/b.gen.cu"));
  EXPECT_TRUE(excludes("**/test/*.cu", "test/b.cu"));
  EXPECT_TRUE(excludes("a/**/b.cu", "a/b.cu"));
  EXPECT_TRUE(excludes("a/**/b.cu", "a/x/y/b.cu"));
  EXPECT_TRUE(excludes("./a", "a/b.cu"));
  EXPECT_FALSE(excludes("vendor", "vendored/b.cu"));
  EXPECT_FALSE(excludes("/vendor", "a/vendor/b.cu"));
  EXPECT_FALSE(excludes("a/b.cu", "x/a/b.cu"));
  EXPECT_FALSE(excludes("a/*.cu", "a/deep/b.cu"));
  EXPECT_FALSE(excludes("test*.cu", "tests/b.cu"));
}

} // namespace
