#ifndef CUDA_LINT_DRIVER_LSP_CLIENT_H
#define CUDA_LINT_DRIVER_LSP_CLIENT_H

#include "driver/lsp/Document.h"
#include "llvm/Support/LSP/Transport.h"

namespace cudalint::editor {

/// All that the server tells the editor unasked.
class Client {
public:
  Client(llvm::lsp::JSONTransport &Transport,
         llvm::lsp::MessageHandler &Handler, const Documents &Open)
      : Transport(Transport), Handler(Handler), Open(Open) {}

  /// Sends the diagnostics of each file where they have changed, and of each
  /// open one that has a new version.
  void publish(const Report &Shown);
  /// The editor may have dropped the file's diagnostics.
  void forget(const llvm::lsp::URIForFile &Uri);
  llvm::json::Value diagnosticOf(const RatedFinding &Rated) const;
  /// As the editor knows the file.
  llvm::lsp::URIForFile uriOf(const std::string &Path) const;

  void showError(llvm::StringRef Text);
  void logWarning(llvm::StringRef Text);

  void beginProgress();
  void reportProgress(size_t Done, size_t Total);
  void endProgress();

  bool ShowsProgress = false;
  /// The workspace's real path, and its path through the editor's links.
  std::string RealRoot, Root;

private:
  llvm::lsp::Range rangeOf(const Place &At) const;
  void publish(const std::string &Path, const FileReport &Shown);
  void sendProgress(int64_t Token, llvm::json::Object Value);

  llvm::lsp::JSONTransport &Transport;
  llvm::lsp::MessageHandler &Handler;
  const Documents &Open;

  struct Publication {
    std::string Hash;
    bool IsCurrent = false;
  };
  /// By URI.
  std::map<std::string, Publication> Published;

  int64_t LastToken = 0;
  /// Progress may be sent only once the client has accepted its token.
  enum { Idle, Asked, Begun } Progress = Idle;
  unsigned Percentage = 0;
};

} // namespace cudalint::editor

#endif
