// Random kernels are analysed, and also run thread by thread for comparison.

#include "checks/Analysis.h"
#include "checks/link/Link.h"
#include "checks/lower/Lower.h"
#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"
#include <random>

using namespace cudalint;

namespace {

constexpr int BlockSize = 64, Cells = 96, Kernels = 300;

constexpr const char *Prelude = R"(
# 1 "prelude.h" 3
struct uint3 { unsigned x, y, z; };
extern const __attribute__((device)) uint3 threadIdx;
__attribute__((device)) void __syncthreads();
struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
// Clang calls one or the other, as it finds a toolkit or not.
extern "C" int cudaConfigureCall(dim3, dim3, unsigned long = 0, void * = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, unsigned long = 0,
                                           void * = 0);
# 1 "kernels.cu"
)";

struct Access {
  int Interval, Cell;
  bool Writes;
};

/// One thread of the reference run.
struct Machine {
  int Index = 0, Variable = 0, Input = 0;
  std::vector<int> Counters, Barriers;
  std::vector<Access> Accesses;
};

template <typename Result> struct Code {
  std::string Text;
  std::function<Result(Machine &)> Run;
};

class Generator {
public:
  Generator(unsigned Seed, bool HasInput) : Random(Seed), HasInput(HasInput) {}

  Code<void> block(int Depth, int Loops) {
    Code<void> All{"", [](Machine &) {}};
    for (int Count = 1 + pick(3); Count > 0; --Count) {
      const Code<void> Next = statement(Depth, Loops);
      All = {All.Text + Next.Text + "\n", [First = All.Run, Next](Machine &M) {
               First(M);
               Next.Run(M);
             }};
    }
    return All;
  }

private:
  int pick(int Count) { return Random() % Count; }

  Code<int> value(int Depth, int Loops) {
    const int Constant = 1 + pick(40), Loop = Loops ? pick(Loops) : -1;
    const std::string Literal = std::to_string(Constant);
    const int Form = pick(Depth ? 10 : 4);
    if (Form == 0 && Loops)
      return {"i" + std::to_string(Loop),
              [=](Machine &M) { return M.Counters[Loop]; }};
    if (Form == 1)
      return {"v", [](Machine &M) { return M.Variable; }};
    if (Form < 4)
      return {"t", [](Machine &M) { return M.Index; }};

    const Code<int> Left = value(Depth - 1, Loops);
    const auto With = [&](const char *Operator, auto Apply) -> Code<int> {
      return {"(" + Left.Text + Operator + Literal + ")",
              [=](Machine &M) { return Apply(Left.Run(M), Constant); }};
    };
    switch (Form) {
    case 4:
      return With(" + ", std::plus());
    case 5:
      return With(" - ", std::minus());
    case 6:
      return With(" / ", std::divides());
    case 7:
      return With(" % ", std::modulus());
    case 8:
      return With(" ^ ", std::bit_xor());
    default:
      return With(" & ", std::bit_and());
    }
  }

  Code<bool> condition(int Loops) {
    const Code<int> Left = value(1, Loops);
    const int Bound = pick(BlockSize + 8);
    if (HasInput && pick(2))
      return pick(2) ? Code<bool>{"t < n",
                                  [](Machine &M) { return M.Index < M.Input; }}
                     : Code<bool>{"t == n", [](Machine &M) {
                                    return M.Index == M.Input;
                                  }};
    if (pick(3))
      return {Left.Text + " < " + std::to_string(Bound),
              [=](Machine &M) { return Left.Run(M) < Bound; }};
    return {Left.Text + " == " + std::to_string(Bound % 4),
            [=](Machine &M) { return Left.Run(M) == Bound % 4; }};
  }

  Code<void> access(bool Writes, int Loops) {
    const Code<int> Cell = value(2, Loops);
    return {
        Writes ? "s[" + Cell.Text + "] = t;" : "sink = s[" + Cell.Text + "];",
        [=](Machine &M) {
          M.Accesses.push_back({int(M.Barriers.size()), Cell.Run(M), Writes});
        }};
  }

  Code<void> statement(int Depth, int Loops) {
    const int Form = pick(Depth ? 8 : 5), Id = NextId++;
    if (Form < 3)
      return access(Form > 0, Loops);
    if (Form == 3)
      return {"__syncthreads();",
              [=](Machine &M) { M.Barriers.push_back(Id); }};
    if (Form == 4) {
      const Code<int> New = value(2, Loops);
      return {"v = " + New.Text + ";",
              [=](Machine &M) { M.Variable = New.Run(M); }};
    }
    if (Form < 7) {
      const Code<bool> Test = condition(Loops);
      const Code<void> Then = block(Depth - 1, Loops),
                       Else = block(Depth - 1, Loops);
      return {"if (" + Test.Text + ") {\n" + Then.Text + "} else {\n" +
                  Else.Text + "}",
              [=](Machine &M) { (Test.Run(M) ? Then : Else).Run(M); }};
    }
    const int Rounds = pick(4) ? 2 : 50;
    const std::string Name = "i" + std::to_string(Loops);
    const Code<void> Body = block(Depth - 1, Loops + 1);
    return {"for (int " + Name + " = 0; " + Name + " < " +
                std::to_string(Rounds) + "; ++" + Name + ") {\n" + Body.Text +
                "}",
            [=](Machine &M) {
              for (M.Counters.push_back(0); M.Counters.back() < Rounds;
                   ++M.Counters.back())
                Body.Run(M);
              M.Counters.pop_back();
            }};
  }

  std::mt19937 Random;
  bool HasInput;
  int NextId = 0;
};

struct Verdict {
  bool Diverges = false, Overruns = false, Races = false;
};

void simulate(const Code<void> &Body, int Input, Verdict &Seen) {
  std::vector<Machine> Threads(BlockSize);
  std::map<std::pair<int, int>, std::set<int>> Readers, Writers;
  for (const auto [Index, Each] : llvm::enumerate(Threads)) {
    Each.Index = Each.Variable = Index;
    Each.Input = Input;
    Body.Run(Each);
    Seen.Diverges |= Each.Barriers != Threads[0].Barriers;
    for (const Access &Made : Each.Accesses) {
      Seen.Overruns |= Made.Cell < 0 || Made.Cell >= Cells;
      (Made.Writes ? Writers : Readers)[{Made.Interval, Made.Cell}].insert(
          Index);
    }
  }
  for (auto &[Place, Involved] : Writers) {
    Involved.merge(Readers[Place]);
    Seen.Races |= Involved.size() > 1;
  }
}

/// By the name of the function that launches the kernel.
std::map<std::string, Verdict> analyse(const std::string &Source) {
  const auto Unit = clang::tooling::buildASTFromCodeWithArgs(
      Source, {"--cuda-host-only", "-nocudainc", "-nocudalib", "-w"},
      "kernels.cu");
  const ir::Module Lowered =
      lower::lowerTree(Unit->getASTContext(), nullptr, ir::Side::Both);
  const link::ObjectFile File({&Lowered});
  const std::vector<link::Program> Programs = link::findPrograms(File);
  const auto Rules = llvm::to_vector(llvm::make_pointer_range(allRules()));
  Analysis Whole(Programs.front(), {});
  std::map<std::string, Verdict> All;
  for (const Root &From : Whole.nextRoots({})) {
    Verdict &Said = All[From.Function->Is.Name];
    for (const Finding &Each : Whole.run(From, Rules, {}).Findings) {
      const llvm::StringRef Name = Each.Rule->Name;
      Said.Diverges |= Name == "cuda-divergent-barrier";
      Said.Overruns |= Name == "cuda-index-past-array";
      Said.Races |= Name == "cuda-missing-barrier" ||
                    Name == "cuda-missing-syncwarp" || Name == "cuda-data-race";
    }
  }
  return All;
}

/// Returns the share of the faulty kernels that draw a finding.
double compare(bool HasInput) {
  std::vector<Code<void>> Bodies;
  std::string Source = Prelude;
  for (int Seed = 0; Seed < Kernels; ++Seed) {
    Bodies.push_back(Generator(Seed, HasInput).block(2, 0));
    Source +=
        llvm::formatv("__attribute__((global)) void kernel{0}(int n) {{\n"
                      "__attribute__((shared)) int s[{1}];\n"
                      "int t = threadIdx.x, v = t, sink;\n{2}}\n"
                      "void launch{0}(int n) {{ kernel{0}<<<1, {3}>>>(n); }\n",
                      Seed, Cells, Bodies.back().Text, BlockSize);
  }
  std::map<std::string, Verdict> Verdicts = analyse(Source);
  EXPECT_EQ(Verdicts.size(), Bodies.size());

  int Faulty = 0, Caught = 0;
  for (const auto [Seed, Body] : llvm::enumerate(Bodies)) {
    Verdict Real;
    for (int Input = HasInput ? -1 : BlockSize; Input <= BlockSize; ++Input)
      simulate(Body, Input, Real);
    const Verdict Said = Verdicts["launch" + std::to_string(Seed)];
    EXPECT_LE(Said.Diverges, Real.Diverges) << Body.Text;
    EXPECT_LE(Said.Overruns, Real.Overruns) << Body.Text;
    // Past a divergent barrier, what is ordered is undefined.
    EXPECT_LE(Said.Races, Real.Races || Real.Diverges) << Body.Text;
    Faulty += Real.Diverges || Real.Overruns || Real.Races;
    Caught += Said.Diverges || Said.Overruns || Said.Races;
  }
  EXPECT_GT(Faulty, Kernels / 4);
  EXPECT_LT(Faulty, Kernels * 3 / 4);
  return double(Caught) / Faulty;
}

} // namespace

TEST(KernelProperty, FindingsAreRealAndMostFaultsAreFound) {
  EXPECT_GT(compare(/*HasInput=*/false), 0.95);
}

TEST(KernelProperty, FindingsAreRealForSomeValueOfAnUnknownParameter) {
  EXPECT_GT(compare(/*HasInput=*/true), 0.9);
}
