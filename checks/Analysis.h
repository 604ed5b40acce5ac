#ifndef CUDA_LINT_CHECKS_ANALYSIS_H
#define CUDA_LINT_CHECKS_ANALYSIS_H

#include "checks/link/Program.h"
#include "checks/rules/Finding.h"
#include "checks/rules/Options.h"
#include "llvm/ADT/DenseSet.h"
#include <map>
#include <memory>
#include <set>

namespace cudalint {

/// Where one execution starts.
struct Root {
  link::FunctionRef Function;
  /// If its callers have run a part of it: the blocks that they did not reach,
  /// which are the only ones to be judged.
  std::vector<uint32_t> Unreached;
  /// For a kernel that nothing launches: its template's other such instances.
  std::vector<link::FunctionRef> Alike;
  /// Its callers have run it, but on objects of which nothing was known.
  bool OnlyAfterSetup = false;
};

/// The blocks that have run, by an identity of their function that is the same
/// in every process.
using Reached = std::map<uint64_t, std::set<uint32_t>>;

/// A launch or a call of CUDA or one of its libraries.
struct Site {
  ir::Location At;
  bool IsLaunch = false;
  /// It was seen where each buffer that it is given comes from.
  bool KnowsBuffers = false;
};

struct RootResult {
  /// Each once for its rule, place and calls. None is in a system header.
  std::vector<Finding> Findings;
  /// The functions in which a limit cut the analysis short, with their names.
  std::vector<Note> OverBudget;
  Reached Blocks;
  std::vector<Site> Sites;
  /// What was seen at AnalysisOptions::Why, in the order to print it.
  std::vector<Note> Explanation;
  /// Elapsed time in each rule, apart from the execution that all share.
  std::map<llvm::StringRef, double> RuleSeconds;
};

/// Executes one program and judges it. The program must outlive it.
///
///     Reached SoFar;
///     while (!(Roots = Whole.nextRoots(SoFar)).empty())
///       for (const Root &Each : Roots)
///         add(SoFar, Whole.run(Each, Rules, Options).Blocks);
class Analysis {
public:
  /// UserFunctions describes wrappers, as in AnalysisOptions.
  Analysis(const link::Program &Code,
           llvm::ArrayRef<std::string> UserFunctions);
  ~Analysis();

  /// First the roots of the call graph, then in waves what those left out. No
  /// function is given twice, nor one whose identity is Taken.
  std::vector<Root>
  nextRoots(const Reached &SoFar,
            const llvm::DenseSet<uint64_t> &Taken = llvm::DenseSet<uint64_t>());

  /// The result depends on nothing that ran before, so roots may run in any
  /// order and in any process. Rules that need only syntax are passed over.
  RootResult run(const Root &From, llvm::ArrayRef<const RuleInfo *> Rules,
                 const AnalysisOptions &Options);

  /// With the root, the rules and the options, all that decides a result.
  struct Dependencies {
    /// In the program's order.
    std::vector<const ir::Module *> Modules;
    /// A hash of what else is taken from the whole program.
    uint64_t Facts = 0;
  };
  Dependencies dependenciesOf(const Root &From);

  /// The same for a root in every process.
  static uint64_t identityOf(const Root &From);

  /// The same for a function in every process and program.
  static uint64_t identityOf(link::FunctionRef Function);
  /// The functions that have a caller in this program.
  std::vector<link::FunctionRef> called() const;

  /// Every site in the program's code, reached or not.
  std::vector<Site> sites();

private:
  struct Parts;
  std::unique_ptr<Parts> Own;
};

void add(Reached &To, const Reached &More);

} // namespace cudalint

#endif
