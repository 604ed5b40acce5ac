#include "driver/cli/Command.h"

int main(int Count, const char **Words) {
  const llvm::ExitOnError Must("cuda-lint: error: ", cudalint::Trouble);
  return Must(cudalint::runCommand(
      Must(cudalint::parseOptions({Words, Words + Count}))));
}
