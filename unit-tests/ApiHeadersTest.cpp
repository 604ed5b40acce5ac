// Compares the API table with the headers of the installed toolkit.

#include "checks/models/Api.h"
#include "driver/commands/FindUnits.h"
#include "driver/parse/Parse.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/DeclTemplate.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Regex.h"
#include <gtest/gtest.h>
#include <set>

using namespace clang;
using namespace cudalint;
using namespace cudalint::api;

namespace {

struct Parameter {
  std::string Name, Type;
  bool Pointer, Writable, Table, Integer, Enumeration;
};

struct Declaration {
  std::string Name;
  std::vector<Parameter> Parameters;
  bool Template, IsExternC;

  const Function *entry() const { return lookup(Name, Parameters.size()); }
};

Parameter describe(const ParmVarDecl &Declared) {
  QualType Type = Declared.getType().getCanonicalType().getUnqualifiedType();
  bool Pointer = Type->isPointerType();
  return {Declared.getNameAsString(),
          Type.getAsString(),
          Pointer,
          Pointer && !Type->getPointeeType().isConstQualified(),
          Pointer && Type->getPointeeType()->isPointerType(),
          Type->isIntegerType() && !Type->isEnumeralType(),
          Type->isEnumeralType()};
}

void collect(const DeclContext &Scope, std::vector<Declaration> &Into) {
  for (const Decl *Each : Scope.decls()) {
    if (const auto *Linkage = dyn_cast<LinkageSpecDecl>(Each))
      collect(*Linkage, Into);
    const FunctionDecl *Found = Each->getAsFunction();
    if (!Found || !Found->getIdentifier() || isa<CXXMethodDecl>(Found))
      continue;
    Into.push_back({Found->getNameAsString(),
                    {},
                    Found->isTemplated(),
                    Found->isExternC()});
    for (const ParmVarDecl *Declared : Found->parameters())
      Into.back().Parameters.push_back(describe(*Declared));
  }
}

std::vector<Declaration> readHeaders() {
  SmallString<128> Path;
  int Descriptor = 0;
  if (llvm::sys::fs::createTemporaryFile("headers", "cpp", Descriptor, Path))
    return {};
  llvm::FileRemover Remover(Path);
  llvm::raw_fd_ostream File(Descriptor, /*shouldClose=*/true);
  for (const char *Header :
       {"cuda.h", "cuda_runtime.h", "cuda_profiler_api.h", "cublas_v2.h",
        "cublasLt.h", "cusparse.h", "cufft.h", "cufftXt.h", "mpi.h", "curand.h",
        "cusolverDn.h", "cusolverSp.h", "cudnn.h", "nccl.h"})
    File << "#if __has_include(<" << Header << ">)\n#include <" << Header
         << ">\n#endif\n";
  File.close();

  std::vector<Declaration> Result;
  auto Found =
      findUnits({.Paths = {Path.str().str()}}, [](auto...) { return false; });
  if (!Found) {
    ADD_FAILURE() << toString(Found.takeError());
    return Result;
  }
  parseUnit(Found->Units.front(), {.SkipSystemBodies = true},
            [&](ASTContext &Context, ir::Side) {
              collect(*Context.getTranslationUnitDecl(), Result);
            });
  return Result;
}

const std::vector<Declaration> &headers() {
  static const std::vector<Declaration> Read = readHeaders();
  return Read;
}

bool matches(const char *Pattern, StringRef Text) {
  return llvm::Regex(Pattern).match(Text);
}

bool fits(Role Given, const Parameter &P) {
  // CUdeviceptr is an integer.
  bool Address = P.Pointer || P.Type == "unsigned long long";
  switch (Given) {
  case Role::Result:
  case Role::PitchResult:
  case Role::Output:
  case Role::ScalarOut:
  case Role::OperandOut:
    return P.Writable;
  case Role::Input:
  case Role::OperandIn:
  case Role::Symbol:
  case Role::Callback:
  case Role::UserData:
  case Role::Kernel:
    return P.Pointer;
  case Role::ScalarIn:
    return P.Pointer && !P.Writable;
  case Role::TableIn:
  case Role::TableOut:
  case Role::Arguments:
    return P.Table;
  case Role::Destination:
    return Address && (P.Writable || !P.Pointer);
  case Role::Source:
    return Address && !P.Writable;
  case Role::Stream:
    return StringRef(P.Type).ends_with("CUstream_st *");
  case Role::Event:
  case Role::EndEvent:
    return StringRef(P.Type).ends_with("CUevent_st *");
  case Role::Handle:
    return matches("^(handle|plan|generator)$", P.Name);
  case Role::Direction:
  case Role::PointerMode:
  case Role::Attribute:
    return P.Enumeration;
  case Role::Bytes:
  case Role::Count:
  case Role::SymbolOffset:
    return P.Type == "unsigned long";
  case Role::Width:
    return matches("^[wW]idth", P.Name);
  case Role::Height:
    return matches("^[hH]eight", P.Name);
  case Role::DestinationPitch:
    return matches("^(d|dst)?[pP]itch", P.Name);
  case Role::SourcePitch:
    return matches("^(s|src)[pP]itch", P.Name);
  case Role::Device:
  case Role::FillValue:
  case Role::SharedBytes:
    return P.Integer;
  default:
    return true;
  }
}

void forEachDescribed(
    llvm::function_ref<void(const Declaration &, const Function &)> Visit) {
  ASSERT_FALSE(headers().empty());
  for (const Declaration &Declared : headers()) {
    const Function *Entry = Declared.entry();
    if (!Entry || Entry->From == Library::C || Entry->From == Library::Mpi ||
        Declared.Template)
      continue;
    SCOPED_TRACE(Declared.Name);
    Visit(Declared, *Entry);
  }
}

TEST(ApiHeaders, EveryRoleFitsItsParameter) {
  forEachDescribed([](const Declaration &Declared, const Function &Entry) {
    for (auto [Given, P] : zip(Entry.Roles, Declared.Parameters))
      EXPECT_TRUE(fits(Given, P)) << P.Type << ' ' << P.Name;
  });
}

TEST(ApiHeaders, NoStreamIsOverlooked) {
  forEachDescribed([](const Declaration &Declared, const Function &Entry) {
    for (auto [Given, P] : zip(Entry.Roles, Declared.Parameters))
      EXPECT_FALSE(Given == Role::Other && fits(Role::Stream, P)) << P.Name;
  });
}

TEST(ApiHeaders, LeadingDimensionsNameShapes) {
  forEachDescribed([](const Declaration &Declared, const Function &Entry) {
    auto Name = [&](unsigned At) { return Declared.Parameters[At].Name; };
    for (const LeadingDimension &Bound : Entry.LeadingDimensions) {
      EXPECT_PRED2(matches, "^ld", Name(Bound.Position));
      EXPECT_PRED2(matches, "^([mnk]|rows)$", Name(Bound.Rows));
      if (!Bound.Selector)
        continue;
      EXPECT_PRED2(matches, "^(trans[ab]?|side)$", Name(*Bound.Selector));
      EXPECT_PRED2(matches, "^[mnk]$", Name(Bound.RowsOtherwise));
    }
  });
}

TEST(ApiHeaders, EveryCublasRoutineIsDescribedInFull) {
  unsigned Routines = 0;
  for (const Declaration &Declared : headers()) {
    StringRef Name = Declared.Name;
    if (Declared.Parameters.empty() || !Name.starts_with("cublas") ||
        Declared.Parameters.front().Name != "handle" ||
        matches("^cublas(Lt|Set|Get|Destroy|Create|Migrate|Uint8)", Name))
      continue;
    ++Routines;
    SCOPED_TRACE(Declared.Name);
    const Function *Entry = Declared.entry();
    EXPECT_TRUE(Entry);
    if (!Entry)
      continue;
    size_t Dimensions = 0;
    for (auto [Given, P] : zip(Entry->Roles, Declared.Parameters)) {
      EXPECT_FALSE(P.Pointer && Given == Role::Other) << P.Name;
      if (P.Name == "alpha" || P.Name == "beta")
        EXPECT_EQ(Given, Role::ScalarIn);
      if (P.Name == "result")
        EXPECT_EQ(Given, Role::ScalarOut);
      Dimensions += P.Integer && StringRef(P.Name).starts_with("ld");
    }
    bool Banded = matches("^cublas.[gtsh]b[ms]v", Name);
    EXPECT_EQ(Entry->LeadingDimensions.size(), Banded ? 0 : Dimensions);
  }
  if (Routines == 0)
    GTEST_SKIP() << "cublas_v2.h is not installed";
}

TEST(ApiHeaders, EveryRuntimeAndDriverFunctionHasARow) {
  unsigned Functions = 0;
  for (const Declaration &Declared : headers())
    if (Declared.IsExternC && matches("^cu(da)?[A-Z]", Declared.Name)) {
      ++Functions;
      EXPECT_TRUE(Declared.entry()) << Declared.Name;
    }
  EXPECT_GT(Functions, 600u);
}

// A row with a wrong name or number of roles would silently match nothing.
TEST(ApiHeaders, EveryRowMatchesADeclaration) {
  const char *Removed =
      "^cuda(Thread|Bind|Unbind|GLSet|GraphInstantiate$)|^cusparse.csrm[mv]|"
      "(GraphAddDependencies|MemcpyBatchAsync)$";
  std::set<const Function *> Matched;
  std::set<Library> Installed;
  bool Current = false;
  for (const Declaration &Declared : headers()) {
    Current |= Declared.Name == "cudaMemDiscardBatchAsync";
    if (const Function *Entry = Declared.entry()) {
      Matched.insert(Entry);
      Installed.insert(Entry->From);
    }
  }
  if (!Current)
    GTEST_SKIP() << "the table has functions that are new in CUDA 13";
  Installed.erase(Library::C);
  forEachFunction([&](const Function &Entry) {
    if (Installed.contains(Entry.From) && !matches(Removed, Entry.Name))
      EXPECT_TRUE(Matched.contains(&Entry)) << Entry.Name;
  });
}

} // namespace
