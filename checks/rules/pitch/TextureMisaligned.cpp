#include "checks/rules/HostRule.h"
#include "checks/rules/Words.h"

namespace cudalint {
namespace {

class TextureMisaligned : public HostRule {
public:
  using HostRule::HostRule;

  void onCall(const Call &Called) override {
    // Of cudaResourceType, and the least that any device demands.
    enum { Linear = 2, Pitch2D = 3, PitchAlignment = 32, Alignment = 256 };
    const Operand *Viewed = Called[Role::Viewed];
    const std::optional<int64_t> Type = Called.valueOf(Role::Flags).constant();
    if (!Viewed || (Type != Linear && Type != Pitch2D))
      return;
    const Object *In = Viewed->Is.target();
    const Value Pitch = Called.valueOf(Role::SourcePitch);
    if (Type == Pitch2D && Pitch.constant().value_or(0) % PitchAlignment != 0)
      flag(Viewed->Written,
           formatv("the texture's pitch, {0} bytes, is not a multiple of {1}",
                   *Pitch.constant(), int{PitchAlignment}))
          .from(Pitch->Origin, "the pitch is computed here")
          .advise("allocate with cudaMallocPitch, and give the pitch that it "
                  "returns");
    else if (Type == Pitch2D && In && In->Pitch && Pitch.isNumber() &&
             !Pitch.constant() && Pitch.amount() == In->Width)
      flag(Viewed->Written, "the texture's pitch is the width of a row, not "
                            "the pitch of the allocation")
          .origin(Viewed->Is)
          .advise("give the texture " + words::pitch(*In) +
                  " from the allocation");
    else if (In && In->Allocator && In->Size &&
             Viewed->Is.amount().constant().value_or(0) % Alignment != 0)
      flag(Viewed->Written,
           formatv("the texture starts {0} bytes into its allocation, which is "
                   "not a multiple of {1}",
                   *Viewed->Is.amount().constant(), int{Alignment}))
          .origin(Viewed->Is)
          .advise("start the texture at the allocation's start, and add the "
                  "offset when fetching");
  }
};

} // namespace

CUDA_DEFINE_RULE(TextureMisaligned)

} // namespace cudalint
