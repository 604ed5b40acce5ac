#include "checks/rules/HostRule.h"

namespace cudalint {
namespace {

class WrongCopyDirection : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    if (Called.Is.Does != Action::Copy || !Called.isCuda() || Called.FromDevice)
      return;
    const Operand *Kind = Called[Role::Direction];
    const std::optional<int64_t> Given =
        Called.valueOf(Role::Direction).constant();
    if (Kind && (!Given || *Given > host::DeviceToDevice))
      return;
    const End To = endOf(Called, Role::Destination, Called.Is.DestinationSide,
                         Given, host::HostToDevice);
    const End From = endOf(Called, Role::Source, Called.Is.SourceSide, Given,
                           host::DeviceToHost);
    const End *Wrong = contradicts(To, From)   ? &To
                       : contradicts(From, To) ? &From
                                               : nullptr;
    if (!Wrong)
      return;

    const bool IsWritten = Kind && !Kind->Written.isDefault();
    flag(IsWritten ? Kind->Written : Wrong->Given->Written,
         formatv("{0} expects {2} memory as its {1}, but {3} is {4} memory",
                 Called.Is.Name, Wrong == &To ? "destination" : "source",
                 Wrong->Said == Space::Host ? "host" : "device",
                 Wrong->Given ? quoted(Wrong->Given->Written) : "that end",
                 Wrong->Is == Space::Host ? "host" : "device"))
        .origin(Wrong->Given ? Wrong->Given->Is : Value())
        .advise(remedy(To, From, Wrong == &To ? "destination" : "source",
                       IsWritten));
  }

private:
  struct End {
    const Operand *Given;
    Space Is, Said;
  };

  static std::string remedy(const End &To, const End &From, StringRef Wrong,
                            bool IsWritten) {
    const auto IsKnown = [](const End &Each) {
      return Each.Is == Space::Host || Each.Is == Space::Device;
    };

    if (!IsWritten)
      return formatv("pass {0} memory as the {1}",
                     (Wrong == "source" ? From : To).Said == Space::Host
                         ? "host"
                         : "device",
                     Wrong);
    const bool IsMirrored = To.Said != From.Said &&
                            (To.Is == From.Said || !IsKnown(To)) &&
                            (From.Is == To.Said || !IsKnown(From));
    const auto Side = [&](const End &This, const End &Other) {
      const Space Meant = IsMirrored      ? Other.Said
                          : IsKnown(This) ? This.Is
                                          : This.Said;
      return Meant == Space::Host ? "Host" : "Device";
    };
    std::string Rewrite =
        formatv("write cudaMemcpy{0}To{1}", Side(From, To), Side(To, From));
    if (!To.Given || !From.Given)
      return Rewrite;
    return (IsMirrored ? "swap the two pointers"
                       : "pass another " + Wrong.str()) +
           ", or " + Rewrite;
  }

  End endOf(const Call &Called, Role Which, api::Side Fixed,
            std::optional<int64_t> Direction, int64_t DeviceBit) const {
    const Operand *Given = Called[Which];
    const Space Forced = Fixed == api::Side::Any    ? Space::Unknown
                         : Fixed == api::Side::Host ? Space::Host
                                                    : Space::Device;
    const Space Said =
        Direction ? (*Direction & DeviceBit ? Space::Device : Space::Host)
                  : Forced;
    return {Given, Given ? spaceOf(Given->Is) : Forced, Said};
  }

  /// The runtime gets device memory right under any label, so that is a fault
  /// only if the other end may be the host memory that was meant.
  bool contradicts(const End &This, const End &Other) const {
    if (This.Said == Space::Device)
      return This.Is == Space::Host && !reachesPageableMemory();
    return This.Said == Space::Host && This.Is == Space::Device &&
           Other.Said == Space::Device && Other.Is == Space::Unknown;
  }
};

} // namespace

CUDA_DEFINE_RULE(WrongCopyDirection)

} // namespace cudalint
