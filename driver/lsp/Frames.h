#ifndef CUDA_LINT_DRIVER_LSP_FRAMES_H
#define CUDA_LINT_DRIVER_LSP_FRAMES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace cudalint::editor {

/// Cuts the client's bytes into messages. LLVM's own reader blocks, and passes
/// over what it cannot read with no answer.
class Frames {
public:
  static constexpr size_t MostHeaderBytes = 8 << 10, MostMebibytes = 64;

  void append(llvm::StringRef Bytes);

  /// The next message's content, or none if more bytes are needed. After an
  /// error it goes on with the message that follows.
  llvm::Expected<std::optional<std::string>> next();

private:
  /// Takes the header off the buffer and sets Length, if it is all there.
  llvm::Error readHeader();
  void resynchronise();

  std::string Buffer;
  std::optional<size_t> Length;
  /// What is still to come of a message that was refused.
  size_t ToDiscard = 0;
  /// After a bad header, it is not known where the next message begins.
  bool IsLost = false;
};

} // namespace cudalint::editor

#endif
