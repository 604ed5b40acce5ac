#include "driver/lsp/Server.h"
#include "driver/lsp/Frames.h"
#include "driver/lsp/Session.h"
#include "driver/support/Interrupts.h"
#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

using namespace llvm;

namespace cudalint::editor {

/// Gives the stream a descriptor of its own, and puts Replacement in its place,
/// so that no library or child reads or writes between the messages.
static int takeStream(int Stream, int Replacement) {
  const int Own = fcntl(Stream, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(Replacement, Stream);
  return Own;
}

/// False at the end of the input.
static bool receive(int Input, Frames &Incoming, Session &Editor,
                    lsp::JSONTransport &Transport) {
  char Buffer[65536];
  const ssize_t Size = read(Input, Buffer, sizeof Buffer);
  if (Size <= 0)
    return Size < 0 && (errno == EINTR || errno == EAGAIN);
  Incoming.append({Buffer, size_t(Size)});
  while (!Editor.HasExited) {
    Expected<std::optional<std::string>> Content = Incoming.next();
    if (!Content)
      Transport.reply(nullptr, Content.takeError());
    else if (*Content)
      Editor.handle(**Content);
    else
      break;
  }
  return true;
}

/// True if the client has shut the server down.
static bool converse(const Options &Given, int Input, raw_fd_ostream &Output,
                     int Signals) {
  lsp::JSONTransport Transport(nullptr, Output);
  Session Editor(Given, Transport);
  Frames Incoming;
  while (!Editor.HasExited && !Output.has_error() && !interrupted()) {
    // What the client has already sent may make any new work stale.
    if (pollfd Waiting{Input, POLLIN}; poll(&Waiting, 1, 0) > 0) {
      if (!receive(Input, Incoming, Editor, Transport))
        break;
      continue;
    }
    const std::chrono::milliseconds Patience = Editor.advance();
    Child::reap(/*Wait=*/false);
    std::vector<pollfd> Watched = {{Input, POLLIN}, {Signals, POLLIN}};
    for (const int Pipe : Child::pipes())
      Watched.push_back({Pipe, POLLIN});
    poll(Watched.data(), Watched.size(), Patience.count());
  }
  return Editor.WasShutDown;
}

ExitStatus serve(const Options &Given) {
  const int Input =
      takeStream(STDIN_FILENO, open("/dev/null", O_RDONLY | O_CLOEXEC));
  raw_fd_ostream Output(takeStream(STDOUT_FILENO, STDERR_FILENO),
                        /*shouldClose=*/false);
  std::signal(SIGPIPE, SIG_IGN);
  const HeldInterrupts Hold;
  const bool WasShutDown =
      Input >= 0 && converse(Given, Input, Output,
                             signalfd(-1, &Hold.signals(), SFD_CLOEXEC));
  Output.flush();
  Output.clear_error();
  // The protocol asks for 1 after an exit with no shutdown.
  return WasShutDown ? Clean : ExitStatus(1);
}

} // namespace cudalint::editor
