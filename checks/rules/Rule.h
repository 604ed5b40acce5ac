#ifndef CUDA_LINT_CHECKS_RULES_RULE_H
#define CUDA_LINT_CHECKS_RULES_RULE_H

#include "checks/device/Observer.h"
#include "checks/host/Observer.h"
#include "checks/rules/Finding.h"
#include "checks/symbolic/InputValues.h"
#include <deque>

namespace cudalint {

struct RuleContext {
  const RuleInfo &Info;
  /// The target has HMM or ATS, or the program asks whether it has.
  bool ReachesPageableMemory;
  bool TriesEdges;
  std::deque<Finding> &Findings;
};

/// A rule overrides the observer hooks for the facts that it judges.
class Rule : public host::Observer, public device::Observer {
public:
  explicit Rule(const RuleContext &Context) : Context(Context) {}

protected:
  /// Only the first finding of a rule at one place, for one cause, is kept.
  Finding &report(ir::Location At, const llvm::Twine &Message) {
    Finding Found{&Context.Info, At, Message.str()};
    Found.Order = Context.Findings.size();
    return Context.Findings.emplace_back(std::move(Found));
  }

  bool reachesPageableMemory() const { return Context.ReachesPageableMemory; }

  /// Whether empty and huge inputs count.
  bool triesEdges() const { return Context.TriesEdges; }

private:
  RuleContext Context;
};

/// Begins the message with the inputs that show the fault, if it needs any.
void addInputs(Finding &Found, const symbolic::InputValues &Inputs);

/// Notes that the finding takes the calls from Within out to where Other lies.
void addCause(Finding &Found, const symbolic::CallSite *Within,
              const symbolic::CallSite *Other);

/// Ends the source file of the rule whose class is named Id.
#define CUDA_DEFINE_RULE(Id)                                                   \
  std::unique_ptr<Rule> make##Id(const RuleContext &Context) {                 \
    return std::make_unique<Id>(Context);                                      \
  }

} // namespace cudalint

#endif
