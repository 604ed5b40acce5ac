// Thrust's and CUB's algorithms: which side follows the raw pointers they get.

#include "checks/analysis/host/Containers.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cudalint::host {

static bool isWithin(const Decl &Inner, StringRef Namespace) {
  for (const DeclContext *At = Inner.getDeclContext(); At; At = At->getParent())
    if (const auto *Named = dyn_cast<NamespaceDecl>(At);
        Named && Named->getName() == Namespace)
      return true;
  return false;
}

/// Empty for an iterator that says where it points, or points nowhere.
std::optional<Value> Containers::rawAddress(const Argument &Iterator) {
  const QualType Type = Iterator.Written->getType();
  if (Type->isPointerType())
    return scalar(Iterator);
  const Class Of = classOf(Type->getAsCXXRecordDecl());
  if (Of.Is == Class::Cursor && outerNamespace(*Of.Declaration) != "thrust")
    return held(Iterator.Is);
  return std::nullopt;
}

void Containers::useOnDevice(const Invocation &Made, const Twine &Name,
                             const Argument &Used) {
  const std::optional<Value> Address = rawAddress(Used);
  if (!Address || !Address->Target)
    return;
  const api::Function Algorithm{Name.str(), api::Library::User,
                                api::Action::Compute};
  const Call Through{Algorithm, cast<CallExpr>(Made.Written)};
  Access Use{Agent::Library, *Address, std::nullopt, false, Used.Written};
  Use.Through = &Through;
  Use.As = api::Role::OperandIn;
  Machine.tell(&Observer::onAccess, Use);
}

/// A policy chooses the side. Without one, raw pointers choose the host.
void Containers::runThrustAlgorithm(const Invocation &Made) {
  SmallVector<Argument, 4> Ranges;
  for (const auto [Parameter, Given] :
       llvm::zip(Made.Callee->parameters(), Made.Arguments))
    if (const StringRef Name = plainName(*Parameter);
        Name.contains("first") || Name == "result" || Name == "stencil")
      Ranges.push_back(Given);
  if (Ranges.empty())
    return;

  const CXXRecordDecl *Base =
      Made.Arguments[0].Written->getType()->getAsCXXRecordDecl();
  bool OnHost =
      llvm::all_of(Ranges, [&](const Argument &It) { return rawAddress(It); });
  if (Base && plainName(*Base) == "execution_policy_base") {
    const CXXRecordDecl *Policy = cast<ClassTemplateSpecializationDecl>(Base)
                                      ->getTemplateArgs()[0]
                                      .getAsType()
                                      ->getAsCXXRecordDecl();
    const StringRef Name = plainName(*Made.Callee);
    // A plain copy becomes a cudaMemcpy, which takes either kind of memory.
    if (Policy && isWithin(*Policy, "cuda_cub") && !Name.ends_with("copy") &&
        !Name.ends_with("copy_n"))
      for (const Argument &Each : Ranges)
        useOnDevice(Made, "thrust::" + Name, Each);
    OnHost &= Policy && isWithin(*Policy, "cpp");
  }
  if (OnHost)
    for (const Argument &Each : Ranges)
      Machine.touch(*rawAddress(Each), std::nullopt, false, Each.Written);
}

/// CUB names what the device follows d_something. With no temporary storage, a
/// call only computes a size.
void Containers::runCubAlgorithm(const Invocation &Made,
                                 const CXXRecordDecl &Family) {
  if (!plainName(Family).starts_with("Device") || !Made.Arguments[0].Is.Target)
    return;
  for (const auto [Parameter, Given] :
       llvm::zip(Made.Callee->parameters(), Made.Arguments))
    // An array parameter is a host table, with a pointer for each channel.
    if (plainName(*Parameter).starts_with("d_") &&
        !Parameter->getOriginalType()->isArrayType())
      useOnDevice(Made,
                  "cub::" + plainName(Family) + "::" + plainName(*Made.Callee),
                  Given);
}

void Containers::runAlgorithm(const Invocation &Made) {
  if (Machine.onDevice() || Made.Arguments.empty() ||
      !isa_and_present<CallExpr>(Made.Written))
    return;
  const StringRef Library = outerNamespace(*Made.Callee);
  const auto *Method = dyn_cast<CXXMethodDecl>(Made.Callee);
  if (Library == "thrust" && !Method)
    runThrustAlgorithm(Made);
  else if (Library == "cub" && Method && Method->isStatic())
    runCubAlgorithm(Made, *Method->getParent());
}

} // namespace cudalint::host
