#include "checks/rules/HostRule.h"

using namespace clang;

namespace cudalint {
namespace {

class MemcpyOnSymbol : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) override {
    if (Use.By != Agent::Transfer || Use.Address.space() != Space::Placeholder)
      return;
    const api::Function &Callee = Use.Through->Is;
    const StringRef Form =
        Use.Writes ? Callee.ToSymbolForm : Callee.FromSymbolForm;
    Report Made = flag(Use, formatv("'{0}' is a device variable, but {1} gets "
                                    "its placeholder in host memory",
                                    Use.Address.Target->Declaration->getName(),
                                    Callee.Name));
    Made.origin(Use.Address)
        .advise(Form.empty() ? "get its address with cudaGetSymbolAddress"
                             : "use " + Form.str());
    if (!Form.empty())
      repair(Made, Use, Form);
  }

private:
  void repair(Report &Made, const Access &Use, StringRef Form) {
    const Call &Copy = *Use.Through;
    const DeclRefExpr *Name = namedVariable(Use.Written);
    const Operand &Kind = *Copy[Role::Direction], &Bytes = *Copy[Role::Bytes];
    const Value Other =
        Copy.valueOf(Use.Writes ? Role::Source : Role::Destination);
    const std::optional<int64_t> Given = Kind.Is.constant();
    const int64_t Usual = Use.Writes ? host::HostToDevice : host::DeviceToHost;
    if (!Name ||
        Name->getDecl()->getCanonicalDecl() !=
            Use.Address.Target->Declaration->getCanonicalDecl() ||
        Other.space() == Space::Placeholder || !Given ||
        (*Given != Usual && *Given < host::DeviceToDevice))
      return;
    const std::optional<StringRef> Symbol = spelling(Name->getSourceRange()),
                                   Size = spelling(
                                       Bytes.Written->getSourceRange());
    std::optional<FixItHint> Tail = replace(Kind.Written->getSourceRange(), "");
    if (!Symbol || !Size || !Tail)
      return;

    // The symbol forms take an offset before the direction, and both have
    // defaults.
    const SourceManager &Sources = ast().getSourceManager();
    const SourceLocation KindStart = Tail->RemoveRange.getBegin();
    if (*Given == Usual && !Copy.Is.Asynchronous)
      Tail->RemoveRange.setBegin(KindStart.getLocWithOffset(
          Size->end() - Sources.getCharacterData(KindStart)));
    else
      Tail = FixItHint::CreateInsertion(KindStart, "0, ");
    Made.fix({rename(*Copy.Written, Form),
              replace(Use.Written->getSourceRange(), *Symbol), Tail});
  }
};

} // namespace

CUDA_DEFINE_RULE(MemcpyOnSymbol)

} // namespace cudalint
