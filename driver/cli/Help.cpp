#include "driver/cli/OptionTable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudalint {

constexpr StringLiteral Usage =
    "cuda-lint [options] [FILE or FOLDER...] [-- compiler flags]";
constexpr StringLiteral Purpose =
    "find misuse of CUDA that compiles cleanly, with no GPU";
constexpr StringLiteral ExitStatus =
    "0 nothing found; 1 findings; 2 wrong usage, or a file could not\n"
    "be fully analysed.";

static std::string spelling(const OptionInfo &Info) {
  std::string Text = Info.Letter ? formatv("-{0}, ", Info.Letter).str() : "";
  Text += formatv("--{0}", Info.Name);
  return Info.Value.empty() ? Text : (Text + " " + Info.Value).str();
}

void printHelp(raw_ostream &Out) {
  Out << "cuda-lint: " << Purpose << "\n\nUsage: " << Usage << '\n';
  for (const OptionGroup &Group : optionTable()) {
    Out << '\n' << Group.Title << ":\n";
    for (const OptionInfo &Info : Group.Members)
      Out << formatv("  {0,-30} {1}\n", spelling(Info), Info.Help);
  }
  Out << "\nExit status: " << ExitStatus << '\n';
}

void printManPage(raw_ostream &Out) {
  const auto Roff = [](StringRef Text) {
    return "\\&" + join(split(Text, '-'), "\\-") + "\n";
  };
  Out << ".TH CUDA-LINT 1\n.SH NAME\ncuda-lint \\- " << Purpose
      << "\n.SH SYNOPSIS\n"
      << Roff(Usage) << ".SH OPTIONS\n";
  for (const OptionGroup &Group : optionTable()) {
    Out << ".SS " << Group.Title << '\n';
    for (const OptionInfo &Info : Group.Members)
      Out << ".TP\n.B " << Roff(spelling(Info)) << Roff(Info.Help);
  }
  Out << ".SH EXIT STATUS\n"
      << ExitStatus << "\n.SH FILES\n.TP\n.B " << Roff(".cuda-lint.yaml")
      << "the settings of the folder tree that it stands in\n"
      << ".SH SEE ALSO\n"
      << Roff("clang-tidy(1), and the manual in share/cuda-lint/manual");
}

} // namespace cudalint
