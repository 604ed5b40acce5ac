#ifndef CUDA_LINT_DRIVER_GATE_NOLINT_H
#define CUDA_LINT_DRIVER_GATE_NOLINT_H

#include "driver/result/FileResult.h"
#include "driver/result/SourceFiles.h"

namespace cudalint {

/// The name under which faulty suppression comments are reported.
constexpr llvm::StringLiteral UnusedNolintRule = "cuda-unused-nolint";

/// One of clang-tidy's suppression comments, or a matched pair of them.
struct Suppression {
  Place At;
  /// Between the brackets; "*" if there are none.
  std::string Globs;
  /// The line and column at which it starts and stops silencing.
  std::pair<unsigned, unsigned> From, To;
  /// Half of a pair, which silences nothing.
  bool Unmatched = false;
  bool Used = false;
  /// Under an #if, so that other flags may need it.
  bool Conditional = false;
  /// As in Record.
  bool Touched = true;
  unsigned FailOn = 0;
  std::string LineHash;

  bool silences(const Place &Where, llvm::StringRef Rule) const;
};

std::vector<Suppression> findSuppressions(llvm::StringRef File,
                                          llvm::StringRef Text);

/// The suppression comments of every file that has been asked about.
class Suppressions {
public:
  explicit Suppressions(SourceFiles &Sources) : Sources(Sources) {}

  std::vector<Suppression> &of(const std::string &File);
  /// Looks at the finding's place and at each of its calls, and marks the
  /// comments that silence it as used.
  bool silence(const Record &Found);
  std::vector<Suppression> all() const;

private:
  SourceFiles &Sources;
  std::map<std::string, std::vector<Suppression>> ByFile;
};

/// The finding about a comment that silenced nothing, if that is a mistake
/// given the rules that ran.
std::optional<Record> complainAbout(const Suppression &Idle,
                                    llvm::ArrayRef<std::string> RulesRun);

} // namespace cudalint

#endif
