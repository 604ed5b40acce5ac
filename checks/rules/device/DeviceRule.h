#ifndef CUDA_LINT_CHECKS_RULES_DEVICE_DEVICERULE_H
#define CUDA_LINT_CHECKS_RULES_DEVICE_DEVICERULE_H

#include "checks/rules/HostRule.h"

namespace cudalint {

/// Finds the uses of one device's resources on another that CUDA forbids. The
/// rules share them out by how the two devices came to be chosen.
class DeviceRule : public HostRule {
public:
  using HostRule::HostRule;

  void onAccess(const Access &Use) final;

protected:
  struct Mismatch {
    const Access &Use;
    host::DeviceChoice Owner, User;
    /// For a symbol: where the other device's instance was filled.
    Place Filled;
  };

  virtual void judge(const Mismatch &Found) = 0;
  Report explain(const Mismatch &Found, llvm::StringRef Predicate);

private:
  /// The device that this use needs the resource to be on, if it needs one.
  std::optional<host::DeviceChoice> neededBy(const Access &Use) const;
  bool differ(const host::DeviceChoice &A, const host::DeviceChoice &B) const;
  /// Whether this place has already served another device's resource under the
  /// same current device, as a loop over devices that selects none does.
  bool servedAnother(const Access &Use, const host::DeviceChoice &Owner,
                     const host::DeviceChoice &User);

  llvm::DenseMap<uint64_t, int64_t> FirstOwners;
};

} // namespace cudalint

#endif
