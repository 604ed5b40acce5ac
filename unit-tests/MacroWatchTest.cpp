#include "driver/parse/MacroWatch.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Tooling/Tooling.h"
#include <gtest/gtest.h>

namespace cudalint {
namespace {

class Record : public clang::PreprocessOnlyAction {
public:
  explicit Record(llvm::StringSet<> &Tested) : Tested(Tested) {}

protected:
  bool BeginSourceFileAction(clang::CompilerInstance &Compiler) override {
    clang::Preprocessor &Tokens = Compiler.getPreprocessor();
    Tokens.addPPCallbacks(recordNames(Tokens, Included, Tested));
    return true;
  }

private:
  llvm::StringSet<> Included, &Tested;
};

TEST(MacroWatch, OnlyMacrosCountAsTested) {
  llvm::StringSet<> Tested;
  ASSERT_TRUE(clang::tooling::runToolOnCode(
      std::make_unique<Record>(Tested),
      "#if FIRST /* inner */ || \\\r\n SECOND // trailing\n"
      "#elif __has_include(<folder/header>) && THIRD\n"
      "#endif\n"
      "int after;\n"));
  for (const char *Name : {"FIRST", "SECOND", "THIRD"})
    EXPECT_TRUE(Tested.contains(Name)) << Name;
  for (const char *Word : {"inner", "trailing", "folder", "header", "after"})
    EXPECT_FALSE(Tested.contains(Word)) << Word;
}

} // namespace
} // namespace cudalint
