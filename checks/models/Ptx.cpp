#include "checks/models/Ptx.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

namespace cudalint::api {

using llvm::StringRef;

PtxEffect Mnemonic::effect() const {
  static const llvm::StringMap<PtxEffect> Table = [] {
    llvm::StringMap<PtxEffect> All;
#define PTX(Effect, Names)                                                     \
  for (const StringRef Name : llvm::split(Names, ' '))                         \
    All[Name] = PtxEffect::Effect;
#include "checks/models/tables/Ptx.def"
    return All;
  }();
  for (StringRef Name = Text;; Name = Name.take_front(Name.rfind('.'))) {
    if (const auto Found = Table.find(Name.split(':').first);
        Found != Table.end())
      return Found->second;
    if (!Name.contains('.'))
      return PtxEffect::Unknown;
  }
}

bool Mnemonic::has(StringRef Modifier) const {
  return llvm::any_of(llvm::split(Text, '.'), [&](StringRef Each) {
    return Each == Modifier || Each.split(':').first == Modifier;
  });
}

static PtxType ptxTypeOf(StringRef Word) {
  if (Word == "pred")
    return {PtxType::Predicate, 1};
  const bool IsPair = Word.consume_back("x2");
  const StringRef Letters = Word.take_while(llvm::isAlpha);
  unsigned Bits = 0;
  if (!llvm::is_contained({"s", "u", "b", "f", "bf", "tf"}, Letters) ||
      Word.substr(Letters.size()).getAsInteger(10, Bits) || Bits == 0 ||
      Bits > 128)
    return {};
  // Two integers in a register are as little of a number as a float is.
  if (IsPair || Letters.contains('f'))
    return {PtxType::Float, Bits << IsPair};
  return {Letters == "s" ? PtxType::Signed : PtxType::Unsigned, Bits};
}

PtxType Mnemonic::type(unsigned Index) const {
  for (const StringRef Each : llvm::split(Text, '.'))
    if (const PtxType Found = ptxTypeOf(Each);
        Found.Is != PtxType::None && Index-- == 0)
      return Found;
  return {};
}

unsigned Mnemonic::count(char Letter) const {
  for (const StringRef Each : llvm::split(Text, '.'))
    if (Each.size() == 2 && Each[0] == Letter && llvm::isDigit(Each[1]))
      return Each[1] - '0';
  return 1;
}

bool Mnemonic::writesShared() const {
  return Text.find(".shared") < Text.find(".global");
}

} // namespace cudalint::api
