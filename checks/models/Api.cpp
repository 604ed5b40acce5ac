#include "checks/models/Api.h"
#include "checks/models/Description.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Allocator.h"
#include <forward_list>
#include <memory>
#include <mutex>

using namespace llvm;

namespace cudalint::api {
namespace {

struct Row {
  Library From;
  /// "[SD]" stands for either letter and "{a,b}" for either word.
  StringLiteral Pattern;
  /// See parseDescription.
  StringLiteral Description;
};

constexpr Row Rows[] = {
#define ROW(Pattern, Description) {Library::LIBRARY, Pattern, Description},
#include "checks/models/tables/C.def"
#include "checks/models/tables/Cublas.def"
#include "checks/models/tables/Cudnn.def"
#include "checks/models/tables/Cufft.def"
#include "checks/models/tables/Curand.def"
#include "checks/models/tables/Cusolver.def"
#include "checks/models/tables/Cusparse.def"
#include "checks/models/tables/Driver.def"
#include "checks/models/tables/Graphs.def"
#include "checks/models/tables/Mpi.def"
#include "checks/models/tables/Nccl.def"
#include "checks/models/tables/Plain.def"
#include "checks/models/tables/Runtime.def"
#undef ROW
};

/// Calls Visit with Name followed by each expansion of Pattern.
void expand(SmallVectorImpl<char> &Name, StringRef Pattern,
            function_ref<void(StringRef)> Visit) {
  StringRef Plain =
      Pattern.take_until([](char C) { return C == '[' || C == '{'; });
  Name.append(Plain.begin(), Plain.end());
  if (Plain.size() == Pattern.size())
    return Visit(StringRef(Name.data(), Name.size()));

  bool Letters = Pattern[Plain.size()] == '[';
  auto [Choices, Rest] =
      Pattern.drop_front(Plain.size() + 1).split(Letters ? ']' : '}');
  size_t Stem = Name.size();
  auto Choose = [&](StringRef Choice) {
    Name.truncate(Stem);
    Name.append(Choice.begin(), Choice.end());
    expand(Name, Rest, Visit);
  };
  if (Letters)
    for (const char &Letter : Choices)
      Choose(StringRef(&Letter, 1));
  else
    for_each(split(Choices, ','), Choose);
}

/// A program calls few of these functions, so each is parsed on first use.
class Overload {
public:
  explicit Overload(const Row &Source) : Source(Source) {}

  const Function &get(StringRef Name) const {
    std::call_once(Once, [&] {
      Expected<Function> Read = parseDescription(Source.Description);
      if (!Read)
        reportFatalInternalError(createFileError(Name, Read.takeError()));
      Parsed = std::make_unique<Function>(std::move(*Read));
      Parsed->Name = Name;
      Parsed->From = Source.From;
    });
    return *Parsed;
  }

private:
  const Row &Source;
  mutable std::once_flag Once;
  mutable std::unique_ptr<Function> Parsed;
};

using Index = StringMap<std::forward_list<Overload>, BumpPtrAllocator>;

struct Table {
  Index ByName{2048};

  Table() {
    for (const Row &Source : Rows) {
      SmallString<64> Buffer;
      expand(Buffer, Source.Pattern,
             [&](StringRef Name) { ByName[Name].emplace_front(Source); });
    }
  }
};

const Index &byName() {
  static const Table Shared;
  return Shared.ByName;
}

/// Removes one of the endings that the toolkit's headers add through macros.
bool dropEnding(StringRef &Name) {
  static constexpr StringLiteral Endings[] = {"_ptds", "_ptsz", "_64",
                                              "_v2",   "_v3",   "_v4"};
  return Name.starts_with("cu") && any_of(Endings, [&](StringRef Ending) {
           return Name.consume_back(Ending);
         });
}

} // namespace

std::optional<unsigned> Function::position(Role Wanted) const {
  const auto *Found = find(Roles, Wanted);
  if (Found == Roles.end())
    return std::nullopt;
  return Found - Roles.begin();
}

const Function *lookup(StringRef Name, unsigned Arity) {
  do {
    auto Found = byName().find(Name);
    if (Found == byName().end())
      continue;
    for (const Overload &Candidate : Found->second) {
      const Function &Known = Candidate.get(Name);
      if (Known.OpenEnded ? Arity >= Known.Roles.size()
                          : Arity == Known.Roles.size())
        return &Known;
    }
  } while (dropEnding(Name));
  return nullptr;
}

void forEachFunction(function_ref<void(const Function &)> Visit) {
  for (const auto &[Name, Overloads] : byName())
    for (const Overload &Each : Overloads)
      Visit(Each.get(Name));
}

bool usesPerThreadStream(StringRef Name) {
  return Name.ends_with("_ptds") || Name.ends_with("_ptsz");
}

std::optional<Library> libraryOfStatus(StringRef TypeName) {
  TypeName.consume_back("_t");
  return StringSwitch<std::optional<Library>>(TypeName)
      .Case("cudaError", Library::Runtime)
      .Case("cudaError_enum", Library::Driver)
      .Case("CUresult", Library::Driver)
      .Case("cublasStatus", Library::Cublas)
      .Case("cusparseStatus", Library::Cusparse)
      .Case("cufftResult", Library::Cufft)
      .Case("curandStatus", Library::Curand)
      .Case("cusolverStatus", Library::Cusolver)
      .Case("cudnnStatus", Library::Cudnn)
      .Case("ncclResult", Library::Nccl)
      .Default(std::nullopt);
}

StringRef displayName(Library Which) {
  switch (Which) {
  case Library::Runtime:
    return "the CUDA runtime";
  case Library::Driver:
    return "the CUDA driver API";
  case Library::Cublas:
    return "cuBLAS";
  case Library::Cusparse:
    return "cuSPARSE";
  case Library::Cufft:
    return "cuFFT";
  case Library::Curand:
    return "cuRAND";
  case Library::Cusolver:
    return "cuSOLVER";
  case Library::Cudnn:
    return "cuDNN";
  case Library::Nccl:
    return "NCCL";
  case Library::Mpi:
    return "MPI";
  case Library::C:
    return "the C library";
  case Library::User:
    return "a wrapper";
  }
  llvm_unreachable("unknown library");
}

} // namespace cudalint::api
