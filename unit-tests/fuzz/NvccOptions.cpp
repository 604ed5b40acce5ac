#include "driver/commands/Translate.h"
#include "unit-tests/fuzz/Fuzz.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

/// Each line is one word of a command.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const StringRef Text(reinterpret_cast<const char *>(Data), Size);
  // With no slash, a response file can lie only in a folder that is not there.
  std::string Plain = Text.str();
  llvm::replace(Plain, '/', '_');
  constexpr StringLiteral Folder = "/no/such/folder";
  std::vector<std::string> Words;
  for (const StringRef Word : split(Plain, '\n'))
    Words.push_back(Word.str());

  cudalint::CompileSettings Settings =
      cudalint::translateCommand(Words, Folder);
  cudalint::translateFlags(Words, Folder, Settings);
  Words.insert(Words.begin(), "nvcc");
  cudalint::translateCommand(Words, Folder, {Plain, Plain});
  return 0;
}
