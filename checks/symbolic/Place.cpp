#include "checks/symbolic/Place.h"
#include "llvm/ADT/StringExtras.h"

namespace cudalint::symbolic {

using llvm::StringRef;

const CallSite *commonCaller(const CallSite *A, const CallSite *B) {
  while (A && B && A != B)
    if (A->Depth < B->Depth)
      B = B->Caller;
    else
      A = A->Caller;
  return A == B ? A : nullptr;
}

Expression Expression::withoutCasts() const {
  const ir::Instruction *From = source();
  return From && From->Op == ir::Opcode::Cast ? operand(0).withoutCasts()
                                              : *this;
}

static bool isBracketed(StringRef Text) {
  int Depth = 0;
  for (const char Each : Text.drop_back(!Text.empty())) {
    Depth += (Each == '(') - (Each == ')');
    if (Depth == 0)
      return false;
  }
  return Text.size() > 2 && Text.ends_with(")");
}

std::string Expression::spelling() const {
  StringRef Text;
  for (Expression Each = *this; Each; Each = Each.operand(0)) {
    if (const StringRef Own = ir::spelling(*In.In, Each.Is->Span); !Own.empty())
      Text = Own;
    if (!Each.source() || Each.source()->Op != ir::Opcode::Cast)
      break;
  }
  while (isBracketed(Text))
    Text = Text.drop_front().drop_back().trim();
  // Comments may be in any encoding, and layout says nothing.
  std::string Plain;
  while (!Text.empty())
    if (Text.starts_with("/*") || Text.starts_with("//")) {
      Text = Text.split(Text[1] == '*' ? "*/" : "\n").second;
    } else if (llvm::isSpace(Text.front())) {
      Plain += StringRef(Plain).ends_with(" ") ? "" : " ";
      Text = Text.ltrim();
    } else {
      Plain += Text.front();
      Text = Text.drop_front();
    }
  return Plain;
}

} // namespace cudalint::symbolic
