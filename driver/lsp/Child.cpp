#include "driver/lsp/Child.h"
#include "driver/support/Serialise.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cudalint::editor {

static std::vector<int> Pipes;
static std::vector<pid_t> Stopped;

[[noreturn]] static void runChild(int Pipe,
                                  function_ref<void(Child::Sender)> Work) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  // A write must fail once the server no longer listens.
  for_each(Pipes, close);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  raw_fd_ostream Out(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  Work([&](const std::string &Message) { Out << pack(Message); });
  _exit(0);
}

Child::Child(function_ref<void(Sender)> Work) {
  int Ends[2];
  if (pipe2(Ends, O_CLOEXEC) != 0)
    return;
  Pipes.push_back(Pipe = Ends[0]);
  fcntl(Pipe, F_SETFL, O_NONBLOCK);
  Process = fork();
  if (Process == 0)
    runChild(Ends[1], Work);
  close(Ends[1]);
  if (Process < 0)
    closePipe();
  else
    // Here too, since it may be stopped before it has run at all.
    setpgid(Process, Process);
}

Child::~Child() {
  if (Process > 0) {
    kill(-Process, SIGTERM);
    Stopped.push_back(Process);
  }
  closePipe();
}

void Child::closePipe() {
  if (hasEnded())
    return;
  std::erase(Pipes, Pipe);
  close(std::exchange(Pipe, -1));
}

std::vector<std::string> Child::receive() {
  while (!hasEnded()) {
    char Buffer[65536];
    const ssize_t Size = read(Pipe, Buffer, sizeof Buffer);
    if (Size > 0)
      Received.append(Buffer, Size);
    else if (Size < 0 && (errno == EAGAIN || errno == EINTR))
      break;
    else
      closePipe();
  }
  std::vector<std::string> Messages;
  StringRef Left = Received;
  std::string Next;
  for (StringRef Rest = Left; unpackFrom(Rest, Next); Left = Rest)
    Messages.push_back(std::exchange(Next, ""));
  Received.erase(0, Received.size() - Left.size());
  return Messages;
}

std::vector<int> Child::pipes() { return Pipes; }

void Child::reap(bool Wait) {
  erase_if(Stopped, [&](pid_t Process) {
    return waitpid(Process, nullptr, Wait ? 0 : WNOHANG) != 0;
  });
}

} // namespace cudalint::editor
