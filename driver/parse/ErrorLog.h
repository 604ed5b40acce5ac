#ifndef CUDA_LINT_DRIVER_PARSE_ERRORLOG_H
#define CUDA_LINT_DRIVER_PARSE_ERRORLOG_H

#include "driver/parse/Parse.h"
#include "driver/parse/Patches.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/ADT/SetVector.h"

namespace clang {
class CompilerInstance;
class FunctionDecl;
} // namespace clang

namespace cudalint {

/// As file:line:column. Empty for a place in no file.
std::string placeOf(const clang::SourceManager &Sources,
                    clang::SourceLocation At);

struct ParseError {
  unsigned Id = 0;
  std::string Message, Place;
  /// The lines of source that lead up to it.
  std::string Before;
  /// In a template as it is written, or in an instantiation of one.
  bool InTemplate = false, InInstantiation = false;
  bool InSystemHeader = false, InAssertion = false;
  /// The file as the preprocessor names it, and the offset there.
  std::pair<std::string, unsigned> Position;

  /// The first that the message quotes.
  llvm::StringRef name() const {
    return llvm::StringRef(Message).split('\'').second.split('\'').first;
  }
};

/// The errors of one parse, and the functions that they were met in.
class ErrorLog : public clang::DiagnosticConsumer {
public:
  /// Also makes the parse go on past a header that is missing.
  void attach(clang::CompilerInstance &Compiler);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Later errors still spoil their function. They are the file's fault only
  /// in a body that was deferred.
  void close() { Closed = true; }

  ParseOutcome outcome(const AbsentPackage &Absent) const;

  unsigned Count = 0;
  /// The first few.
  std::vector<ParseError> Errors;
  /// What might cure the errors.
  std::set<Patch> Patches;
  std::optional<ParseError> MissingHeader;
  llvm::SetVector<clang::FunctionDecl *> Spoilt;
  llvm::DenseSet<const clang::Decl *> Deferred;

private:
  class MissingHeaders;

  clang::CompilerInstance *Compiler = nullptr;
  bool Closed = false;
};

} // namespace cudalint

#endif
