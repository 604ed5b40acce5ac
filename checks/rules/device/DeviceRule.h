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
    DeviceChoice Owner, User;
    /// For a symbol: where the other device's instance was filled.
    Place Filled;
  };

  virtual void judge(const Mismatch &Found) = 0;
  /// "device 1", or else a description.
  static std::string name(const DeviceChoice &Chosen,
                          llvm::StringRef Otherwise);
  Report explain(const Mismatch &Found, llvm::StringRef Predicate);

private:
  /// The device that this use needs the resource to be on, if it needs one.
  std::optional<DeviceChoice> neededBy(const Access &Use) const;
  bool differ(const DeviceChoice &A, const DeviceChoice &B) const;
  /// Whether this place has already served another device's resource under the
  /// same current device, as a loop over devices that selects none does.
  bool servedAnother(const Access &Use, const DeviceChoice &Owner,
                     const DeviceChoice &User);

  std::map<std::vector<const void *>, const Term *> FirstOwners;
};

} // namespace cudalint

#endif
