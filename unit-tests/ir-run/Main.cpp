// ir-run FILE... [FLAG...]: lowers and links host code as cuda-lint does, and
// runs its IR. The tests compare the output with that of the compiled program.

#include "driver/run/LinkedCode.h"
#include "driver/run/Lower.h"
#include "driver/support/Files.h"
#include "unit-tests/ir-run/Evaluator.h"

using namespace cudalint;

int main(int Count, const char **Words) {
  std::vector<Job> Jobs;
  for (const llvm::StringRef Each : llvm::ArrayRef(Words, Count).drop_front()) {
    if (Each.starts_with("-")) {
      for (Job &Work : Jobs)
        Work.Source.ClangFlags.emplace_back(Each);
      continue;
    }
    Unit &Source = Jobs.emplace_back().Source;
    Source.File = realPath(Each);
    Source.Directory = realPath(".");
    Source.ClangFlags = {"-x", Each.ends_with(".c") ? "c" : "c++", "-w"};
  }
  Options Given;
  Given.NoCache = true;
  Given.Limits.Jobs = 1;
  std::optional<Workspace> Shared(std::in_place, Given, Jobs.size());
  Codebase Code = lowerJobs(std::move(Jobs), realPath("."), *Shared);
  Effort Spent;
  const LinkedCode Linked(Code, *Shared, Spent);
  // The program may end the process, and the temporary folder must go.
  Shared.reset();
  for (const FileResult &Each : resultsOf(Code))
    if (Each.Outcome.Status != FileStatus::Analysed)
      test::fail(Each.Outcome.Place + ": " + Each.Outcome.Cause);
  const llvm::ArrayRef<link::Program> Programs = Linked.programs();
  if (Programs.size() != 1 || !Programs[0].hasMain())
    test::fail("the files are not one program");
  return test::Evaluator(Programs[0]).runProgram();
}
