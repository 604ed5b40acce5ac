#include "driver/report/Report.h"
#include "driver/report/Wording.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {

void writeJUnit(const Verdict &Result, raw_ostream &Out) {
  std::string Cases;
  size_t Tests = 0;
  const auto Add = [&](StringRef File, StringRef Name, StringRef Body) {
    ++Tests;
    Cases += formatv(
        "    <testcase classname=\"{0}\" file=\"{0}\" name=\"{1}\">{2}"
        "</testcase>\n",
        markupEscaped(Result.inProject(File)), markupEscaped(Name), Body);
  };
  StringSet<> Faulty;
  for (const Record &Found : Result.Findings)
    Faulty.insert(Found.At.File);
  for (const Record &Found : Result.Groups) {
    const std::string Where =
        position(Result.inProject(Found.At.File), Found.At);
    Add(Found.At.File, Found.Rule + " at " + Where,
        formatv("<failure type=\"{0}\" message=\"{1}\">{2}</failure>",
                markupEscaped(Found.Rule), markupEscaped(Found.Message),
                markupEscaped(Where + ": " + messageWithNotes(Result, Found)))
            .str());
  }
  size_t Errors = 0, Skipped = 0;
  for (const Gap &Each : gaps(Result)) {
    Faulty.insert(Each.File);
    ++(Each.Fails ? Errors : Skipped);
    Add(Each.File,
        Each.Kind.str() + (Each.Line ? " at " + Each.where(Result) : ""),
        formatv("<{0} message=\"{1}\"/>", Each.Fails ? "error" : "skipped",
                markupEscaped(Each.Text))
            .str());
  }
  for (const FileResult &File : Result.Files)
    if (!Faulty.contains(File.File))
      Add(File.File, "cuda-lint", "");

  const std::string Counts =
      formatv(R"(name="cuda-lint" tests="{0}" failures="{1}" errors="{2}")",
              Tests, Result.Groups.size(), Errors);
  Out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites " << Counts
      << ">\n  <testsuite " << Counts << " skipped=\"" << Skipped << "\">\n"
      << Cases << "  </testsuite>\n</testsuites>\n";
}

} // namespace cudalint
