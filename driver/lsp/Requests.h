#ifndef CUDA_LINT_DRIVER_LSP_REQUESTS_H
#define CUDA_LINT_DRIVER_LSP_REQUESTS_H

#include "driver/lsp/Scheduler.h"
#include <list>

namespace cudalint::editor {

/// Answers hovers and requests for code actions. Those that need an analysis
/// get a child, and are answered when it ends.
class Requests {
public:
  using Reply = llvm::lsp::Callback<llvm::json::Value>;

  Requests(const Documents &Open, Scheduler &Work, const Client &Editor)
      : Open(Open), Work(Work), Editor(Editor) {}
  /// Cancels those that are left.
  ~Requests();

  void hover(const llvm::json::Value &Id, const std::string &Path,
             llvm::lsp::Position At, Reply Answer);
  void codeActions(const llvm::json::Value &Id, const std::string &Path,
                   llvm::lsp::Range Where, Reply Answer);

  void cancel(const llvm::json::Value &Id);
  /// The file has changed, so the answers about it would no longer fit.
  void invalidate(const std::string &Path);
  /// Answers those whose child has ended.
  void advance();

private:
  /// It is given what the child has sent, which is nothing after a crash.
  using Conclusion = llvm::unique_function<llvm::json::Value(llvm::StringRef)>;
  struct Pending {
    llvm::json::Value Id;
    std::string Path;
    Reply Answer;
    Conclusion Conclude;
    std::unique_ptr<Child> Process;
  };

  void start(Pending Asked, const Request &Analysis,
             llvm::function_ref<std::string(const Analysed &)> Extract);
  void abandon(llvm::function_ref<bool(const Pending &)> IsMeant,
               llvm::lsp::ErrorCode Code, llvm::StringRef Why);

  const Documents &Open;
  Scheduler &Work;
  const Client &Editor;
  std::list<Pending> Waiting;
};

} // namespace cudalint::editor

#endif
