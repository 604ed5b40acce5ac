#include "checks/rules/Rule.h"

namespace cudalint {

void addInputs(Finding &Found, const symbolic::InputValues &Inputs) {
  if (!Inputs)
    return;
  std::string Text = "with ";
  for (const auto [Index, Each] : llvm::enumerate(Inputs.Named)) {
    if (Index > 0)
      Text += Index + 1 == Inputs.Named.size() ? " and " : ", ";
    Text += Each.first + " = " + std::to_string(Each.second);
  }
  Found.Message = Text + ", " + Found.Message;
  Found.Inputs = Inputs.Named;
  for (const Note &Each : Inputs.Notes)
    Found.note(Each.At, Each.Text);
}

void addCause(Finding &Found, const symbolic::CallSite *Within,
              const symbolic::CallSite *Other) {
  const symbolic::CallSite *Meeting = commonCaller(Within, Other);
  if (!Meeting)
    return;
  std::vector<ir::Location> Calls;
  for (; Within != Meeting; Within = Within->Caller)
    if (Within->At)
      Calls.push_back(Within->At);
  if (Calls.size() > Found.Calls.size())
    Found.Calls = std::move(Calls);
}

} // namespace cudalint
