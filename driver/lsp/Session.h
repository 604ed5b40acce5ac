#ifndef CUDA_LINT_DRIVER_LSP_SESSION_H
#define CUDA_LINT_DRIVER_LSP_SESSION_H

#include "driver/lsp/Requests.h"

namespace cudalint::editor {

struct StartParams;
struct CancelParams;
struct ActionParams;

/// The protocol's methods and life cycle.
class Session {
public:
  Session(const Options &Given, llvm::lsp::JSONTransport &Transport);

  /// Answers with an error if the message is none of the protocol's.
  void handle(llvm::StringRef Content);
  /// As Scheduler::advance.
  std::chrono::milliseconds advance();

  bool HasExited = false, WasShutDown = false;

private:
  using Reply = Requests::Reply;

  void call(llvm::StringRef Method, llvm::json::Value Params);
  void initialize(const StartParams &Params, Reply Answer);
  void shutdown(const llvm::lsp::NoParams &, Reply Answer);
  void didOpen(const llvm::lsp::DidOpenTextDocumentParams &Params);
  void didChange(const llvm::lsp::DidChangeTextDocumentParams &Params);
  /// The parameters that matter are those of didClose.
  void didSave(const llvm::lsp::DidCloseTextDocumentParams &Params);
  void didClose(const llvm::lsp::DidCloseTextDocumentParams &Params);
  void hover(const llvm::lsp::TextDocumentPositionParams &Params, Reply Answer);
  void codeAction(const ActionParams &Params, Reply Answer);
  void cancel(const CancelParams &Params);

  /// Its key in Open. Empty if it is not open.
  std::string pathOf(const llvm::lsp::URIForFile &Uri) const;

  const Options &Given;
  llvm::lsp::JSONTransport &Transport;
  llvm::lsp::MessageHandler Handler{Transport};
  /// Of the request that is being handled.
  llvm::json::Value Id = nullptr;

  Documents Open;
  Client Editor{Transport, Handler, Open};
  /// Both exist from initialize to shutdown.
  std::optional<Scheduler> Work;
  std::optional<Requests> Asked;
};

} // namespace cudalint::editor

#endif
