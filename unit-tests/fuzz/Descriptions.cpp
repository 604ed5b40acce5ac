// The description of a user's function.

#include "checks/models/Api.h"
#include "unit-tests/fuzz/Fuzz.h"

using namespace cudalint;
using namespace llvm;

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  const std::string Text(Data, Data + Size);
  Expected<api::Function> Read = api::parseUserFunction(Text);
  if (!Read) {
    require(!toString(Read.takeError()).empty(), "an error says what is wrong");
    return 0;
  }
  require(!StringRef(Read->Name).empty(), "a function has a name");
  for (const unsigned Position : Read->MayBeNull)
    require(Position < Read->Roles.size(), "an argument has a role");
  return 0;
}
