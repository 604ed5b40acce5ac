#include "driver/commands/InlineSources.h"
#include "llvm/ADT/StringExtras.h"
#include <gtest/gtest.h>
#include <random>

using namespace llvm;

namespace cudalint {
namespace {

using Words = std::vector<std::string>;

Build fromSetup(const std::string &Text) {
  Build Read;
  readSetupScript(
      "/p/setup.py", "/p",
      [&](StringRef) {
        return "import os, sys, torch\n"
               "from torch.utils.cpp_extension import CUDAExtension\n" +
               Text;
      },
      Read);
  return Read;
}

Words flags(const Build &Read, bool ByDefault = true) {
  Words Found;
  for (const BuildTarget &Target : Read.Targets)
    for (const BuildFlag &Flag : Target.Flags)
      if (Flag.ByDefault == ByDefault && !Flag.OnlyForHost)
        Found.push_back(Flag.Value);
  return Found;
}

TEST(SetupScript, FollowsTheDefaultBuild) {
  const Build Read = fromSetup(R"(
import os.path as osp
from glob import glob
TOP = osp.dirname(osp.abspath(__file__))
def flags(size: int, more=["-DMORE"]) -> list:
    args = {"nvcc": [f"-DSIZE={size}", *more]}
    if sys.platform == "win32": args["nvcc"] += ["-DWINDOWS"]
    elif torch.cuda.is_available() and not os.getenv("NO_CUDA"):
        args["nvcc"].extend(("-D", "CUDA"))
    else:
        return {}
    if probe() > 3:
        args["nvcc"].append("-DMAYBE")
    return args
for name in "a", "b":
    kind = CUDAExtension
    kind("x." + name, glob(osp.join(TOP, name, "*.cu")), ["include"],
         extra_compile_args=flags(4))
)");
  ASSERT_EQ(Read.Targets.size(), 2U);
  EXPECT_EQ(Read.Targets[1].Extension, "b");
  EXPECT_EQ(Read.Targets[1].Sources, Words{"/p/b/*.cu"});
  EXPECT_EQ(ArrayRef<std::string>(flags(Read)).take_front(4).vec(),
            (Words{"/p/include", "SIZE=4", "MORE", "CUDA"}));
  EXPECT_EQ(flags(Read, false), (Words{"MAYBE", "MAYBE"}));
}

TEST(SetupScript, MakesUpNoValue) {
  EXPECT_EQ(flags(fromSetup(R"(
CUDAExtension("a", ["a.cu"], define_macros=[("A", probe()), ("B", None)],
              extra_compile_args=["-DC=%d" % 4, f"-DD={n + 1}", "-DE=" + e]))")),
            Words{"B"});
}

TEST(SetupScript, AgreesWithRandomPrograms) {
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    std::mt19937 Random(Seed);
    std::array<unsigned, 3> Values = {0, 1, 2};
    std::string Text = "v0, v1, v2 = '0', \"1\", '''2'''\n";
    std::vector<bool> Taken;
    for (unsigned Line = 0; Line < 30; ++Line) {
      const unsigned Step = Random() % 4, A = Random() % 3, B = Random() % 3;
      const auto Add = [&](const Twine &Code) {
        Text += std::string(Taken.size() * 2, ' ') + Code.str() +
                (Seed % 2 ? "  # it's\r\n" : "\n");
      };
      if (Step == 0 && !Taken.empty()) {
        Taken.pop_back();
      } else if (Step == 1) {
        Add("if v" + Twine(A) + " == '" + Twine(B) + "':");
        Taken.push_back(Values[A] == B);
        Add("pass");
      } else {
        Add("v" + Twine(A) + " = (\n[v" + Twine(B) + "][0])");
        if (!is_contained(Taken, false))
          Values[A] = Values[B];
      }
    }
    Text += "CUDAExtension('a', ['a.cu'], extra_compile_args=['-DN=' + v0])";
    EXPECT_EQ(flags(fromSetup(Text)), Words{"N=" + utostr(Values[0])}) << Text;
  }
}

Words wordsOf(StringRef Text) {
  SmallVector<StringRef> Found;
  SplitString(Text, Found);
  return {Found.begin(), Found.end()};
}

TEST(InlineSources, KeepEachWordWhereItStands) {
  // What a word means, and how a literal that is not raw spells it.
  const std::pair<StringRef, StringRef> Known[] = {
      {"x;", "x;"},          {"'\\n'", R"(\'\\n\')"}, {"\"a\"", R"(\"a\")"},
      {"AB", R"(\x41\102)"}, {"\\d", R"(\d)"},        {"\xE9", "\xE9"}};
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    std::mt19937 Random(Seed);
    std::string Text = "# \"\nload_inline('n', '', (";
    Words Meant;
    std::vector<size_t> Offsets;
    for (unsigned Literal = 0; Literal <= Seed % 3; ++Literal) {
      const bool IsRaw = Random() % 2, IsTriple = IsRaw || Random() % 2;
      const std::string Quote(IsTriple ? 3 : 1, Random() % 2 ? '"' : '\'');
      Text += (IsRaw ? "\n r" : "\n ") + Quote + " ";
      for (unsigned Count = 1 + Random() % 6; Count > 0; --Count) {
        const auto &[Word, Escaped] = Known[Random() % std::size(Known)];
        Meant.push_back(Word.str());
        Offsets.push_back(Text.size());
        Text += IsRaw ? Word : Escaped;
        Text += IsTriple && Random() % 2 ? "\r\n" : IsRaw ? " " : "\\n ";
      }
      Text += Quote;
    }
    const std::vector<InlineSource> All = inlineSources(Text += "))", "/a.py");
    ASSERT_EQ(All.size(), 1U) << Text;
    const StringRef Source = All[0].Text;
    EXPECT_EQ(wordsOf(Source), Meant) << Text;
    EXPECT_EQ(Source.size(), Text.size());
    EXPECT_EQ(Source.count('\n'), StringRef(Text).count('\n'));
    for (const auto [Word, Offset] : zip(Meant, Offsets))
      EXPECT_TRUE(Source.substr(Offset).starts_with(Word)) << Text;
  }
}

TEST(InlineSources, TakeBothSidesOfABranch) {
  const std::vector<InlineSource> All = inlineSources(
      "if False: s = 'a'\nelse: s = 'b'\nload_inline('n', '', s)", "/a.py");
  ASSERT_EQ(All.size(), 2U);
  EXPECT_EQ(wordsOf(All[0].Text + All[1].Text), (Words{"a", "b"}));
}

TEST(InlineSources, SayWhenAScriptOutgrowsTheLimits) {
  const auto Repeat = [](const char *Text, size_t Times) {
    return join(Words(Times, Text), "");
  };
  for (const std::string &Text :
       {"s = [1]\n" + Repeat("s += s\n", 60), Repeat("(", 5000),
        Repeat("a.", 5000), Repeat("a + ", 5000), Repeat("not ", 5000),
        Repeat("a if a else ", 5000), std::string("s = '''"),
        "if a: pass\n" + Repeat("elif a: pass\n", 1000)}) {
    const std::vector<InlineSource> All =
        inlineSources(Text + "\nload_inline('n', '', s)", "/a.py");
    ASSERT_FALSE(All.empty());
    EXPECT_EQ(All.back().Form, InlineSource::NotFollowed);
  }
}

TEST(InlineSources, KeepTheLengthOfAnyText) {
  const Words Pieces = wordsOf("( ) [ ] { } , : = += . * ** ' \"\"\" \\ f'{s}' "
                               "'#x\\n' s if else for in def return not import "
                               "load_inline load_inline(0,s,s) s='a'");
  size_t Plain = 0;
  for (unsigned Seed = 0; Seed < 2000; ++Seed) {
    std::mt19937 Random(Seed);
    std::string Text = "s = 'x'\n";
    for (unsigned Count = 0; Count < 30; ++Count)
      Text += Pieces[Random() % Pieces.size()] + (Random() % 4 ? " " : "\n");
    for (const InlineSource &Each : inlineSources(Text, "/a.py")) {
      Plain += Each.Form == InlineSource::Plain;
      EXPECT_EQ(Each.Text.size(),
                Each.Form == InlineSource::Plain ? Text.size() : 0);
    }
  }
  EXPECT_GT(Plain, 100U);
}

} // namespace
} // namespace cudalint
