#include "driver/cli/Command.h"
#include "driver/support/Text.h"

using namespace cudalint;

int main(int Count, const char **Words) {
  llvm::Expected<Options> Given = parseOptions({Words, Words + Count});
  llvm::Expected<ExitStatus> Status =
      Given ? runCommand(*Given) : Given.takeError();
  if (Status)
    return *Status;
  llvm::handleAllErrors(
      Status.takeError(), [](const llvm::ErrorInfoBase &Each) {
        llvm::errs() << "cuda-lint: error: " << printable(Each.message())
                     << '\n';
      });
  return Trouble;
}
