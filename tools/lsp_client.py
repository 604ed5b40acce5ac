"""A client of the Language Server Protocol, for the tests and the benchmark."""

import json
import queue
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Message = dict[str, Any]


def frame(content: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n%s" % (len(content), content)


class Client:
    def __init__(self, command: Sequence[str | Path], cwd: Path, patience: int = 120):
        self.patience = patience
        self.process = subprocess.Popen(
            command, cwd=cwd, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.incoming: queue.Queue[Message | None] = queue.Queue()
        self.log: list[Message] = []
        self.published: dict[str, Message] = {}
        self.versions: dict[Path, int] = {}
        self.last_id = 0
        self.listener = threading.Thread(target=self.listen, daemon=True)
        self.listener.start()

    def listen(self) -> None:
        try:
            while header := self.output.readline():
                self.output.readline()
                length = int(header.removeprefix(b"Content-Length: "))
                self.incoming.put(json.loads(self.output.read(length)))
        finally:
            self.incoming.put(None)

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, **fields: Any) -> None:
        text = json.dumps({"jsonrpc": "2.0", **fields}, ensure_ascii=False)
        self.write(frame(text.encode()))

    def until(self, wanted: Callable[[Message], object]) -> Message:
        """The next message that is wanted. The server's requests are granted."""
        deadline = time.monotonic() + self.patience
        while True:
            try:
                message = self.incoming.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                raise TimeoutError(self.log[-5:]) from None
            if message is None:
                raise EOFError("the server has ended")
            self.log.append(message)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            elif "method" in message and "id" in message:
                self.send(id=message["id"], result=None)
            if wanted(message):
                return message

    def ask(self, method: str, params: Any = None) -> int:
        self.last_id += 1
        self.send(id=self.last_id, method=method, params=params)
        return self.last_id

    def answer(self, number: int | None) -> Message:
        return self.until(lambda each: "method" not in each and each["id"] == number)

    def request(self, method: str, params: Any = None) -> Message:
        return self.answer(self.ask(method, params))

    def initialize(self, root: Path | None) -> None:
        """With a root, this returns once the project has been read."""
        params = {
            "rootUri": root and root.as_uri(),
            "capabilities": {"window": {"workDoneProgress": True}},
        }
        self.request("initialize", params)
        self.send(method="initialized", params={})
        if root:
            self.until(
                lambda each: (
                    each.get("method") == "$/progress"
                    and each["params"]["value"]["kind"] == "end"
                )
            )

    def notify(self, method: str, file: Path, **fields: Any) -> None:
        document = {"uri": file.as_uri(), **fields}
        self.send(method=f"textDocument/{method}", params={"textDocument": document})

    def open(self, file: Path, text: str | None = None) -> None:
        self.versions[file] = self.versions.get(file, 0) + 1
        self.notify(
            "didOpen",
            file,
            languageId="cuda",
            version=self.versions[file],
            text=file.read_bytes().decode() if text is None else text,
        )

    def change(self, file: Path, text: str, **where: Any) -> None:
        self.versions[file] += 1
        params = {
            "textDocument": {"uri": file.as_uri(), "version": self.versions[file]},
            "contentChanges": [{"text": text, **where}],
        }
        self.send(method="textDocument/didChange", params=params)

    def diagnostics(
        self, file: Path, wanted: Callable[[list[Message]], object] = lambda _: True
    ) -> list[Message]:
        """Waits until those of the file's present version are as wanted."""

        def arrived(_: object) -> object:
            last = self.published.get(file.as_uri())
            return (
                last
                and last.get("version") == self.versions.get(file)
                and wanted(last["diagnostics"])
            )

        if not arrived(None):
            self.until(arrived)
        return list(self.published[file.as_uri()]["diagnostics"])

    def resident_kibibytes(self) -> int:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0])

    def close(self) -> int:
        """Closes the server's input, and gives its exit status."""
        self.input.close()
        status = self.process.wait(self.patience)
        self.listener.join()
        self.output.close()
        return status
