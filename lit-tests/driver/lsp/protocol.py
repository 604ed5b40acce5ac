# RUN: %python %s
"""The life cycle, bad messages, cancellation and crashes."""

import json
import os
import signal
import time
import unittest

from lsp_client import frame
from scratch import CLEAN, FAULTY, RULE
from served import NOTICE, Served, brief, descendants, position

# Its parse outlasts any test.
ENDLESS = (
    "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(60)) + "#define M0\nM60\n"
)


def code(answer):
    return answer["error"]["code"]


def message(**fields):
    return frame(json.dumps({"jsonrpc": "2.0", **fields}).encode())


class Protocol(Served):
    def settle(self, wanted):
        """Waits until the server's processes are as wanted."""
        for _ in range(1200):
            if wanted(found := descendants(self.client.process.pid)):
                return found
            time.sleep(0.05)
        self.fail(found)

    def test_life_cycle(self):
        client = self.start()
        self.assertEqual(code(client.request("shutdown")), -32002)
        client.open(self.write("a.cu", FAULTY))
        self.assertEqual(code(client.request("initialize", 7)), -32602)
        gone = {"rootUri": (self.root / "gone").as_uri()}
        self.assertIn(
            "cannot enter", client.request("initialize", gone)["error"]["message"]
        )
        client.initialize(self.root)
        [published] = client.published.values()
        self.assertNotIn("version", published)
        self.assertEqual(code(client.request("initialize", {})), -32600)
        self.assertEqual(code(client.request("textDocument/rename")), -32601)
        self.assertEqual(code(client.request("textDocument/hover", {})), -32602)
        self.assertIsNone(client.request("shutdown")["result"])
        self.assertEqual(code(client.request("textDocument/hover")), -32600)
        client.send(method="exit")
        self.assertEqual(client.process.wait(60), 0)

    def test_exit_without_shutdown(self):
        self.start().send(method="exit")
        self.assertEqual(self.client.process.wait(60), 1)
        self.assertEqual(self.serve().close(), 1)

    def test_progress(self):
        for name in "abc":
            self.write(f"{name}.cu", FAULTY)
        log = self.serve().log
        [create] = [
            m for m in log if m.get("method") == "window/workDoneProgress/create"
        ]
        steps = [m["params"] for m in log if m.get("method") == "$/progress"]
        self.assertEqual({step["token"] for step in steps}, {create["params"]["token"]})
        begin, *reports, _ = [step["value"] for step in steps]
        self.assertEqual(begin["kind"], "begin")
        self.assertEqual(reports[-1]["message"], "3 of 3 files")
        self.assertEqual(len(self.client.published), 3)

    def test_bad_messages(self):
        file = self.write("a.cu", CLEAN)
        client = self.serve()
        client.open(file)
        for data, wanted in [
            (frame(b'{"jsonrpc":'), -32700),
            (frame(b""), -32700),
            (frame(b"[" * 100_000), -32700),
            (frame(b"[]"), -32600),
            (frame(b'{"method": "exit"}'), -32600),
            (message(method=7), -32600),
            (message(method="shutdown", id=[]), -32600),
            (b"Content-Type: text\r\n\r\n{}", -32700),
            (b"Content-Length: -2\r\n\r\n{}", -32700),
            (b"x" * 100_000, -32700),
        ]:
            with self.subTest(data[:40]):
                client.write(data)
                self.assertEqual(code(client.answer(None)), wanted)
                self.assertEqual(code(client.request("unknown")), -32601)
        client.send(method="textDocument/didChange", params={"textDocument": 1})
        client.send(id="nobody asked", result=None)
        far = {"line": 2**31 - 1, "character": 2**31 - 1}
        for at in (far, {"line": -1, "character": -1}):
            params = {"textDocument": {"uri": file.as_uri()}, "position": at}
            self.assertIsNone(client.request("textDocument/hover", params)["result"])
        # One byte at a time, and with another header.
        for byte in b"content-type: x\r\n" + message(id=0, method="unknown").lower():
            client.write(bytes([byte]))
        self.assertEqual(code(client.answer(0)), -32601)
        client.change(file, FAULTY)
        self.assertEqual(self.now(file), [(RULE, 3)])

    def test_an_oversized_message_is_refused_before_it_has_come(self):
        client = self.serve()
        before = client.resident_kibibytes()
        client.write(b"Content-Length: %d\r\n\r\n" % (65 << 20))
        self.assertIn("limit of 64 MiB", client.answer(None)["error"]["message"])
        client.write(b" " * (65 << 20))
        self.assertEqual(code(client.request("unknown")), -32601)
        self.assertLess(client.resident_kibibytes() - before, 32 << 10)

    def test_stale_work_is_stopped(self):
        file = self.write("a.cu", CLEAN)
        client = self.serve()
        client.open(file)
        self.assertEqual(self.now(file), [])
        self.settle(lambda found: not found)
        endless = CLEAN + ENDLESS
        client.change(file, endless)
        stale = self.settle(lambda found: len(found) >= 2)

        at = {
            "textDocument": {"uri": file.as_uri()},
            "position": position(endless, ", Ho"),
        }
        number = client.ask("textDocument/hover", at)
        client.send(method="$/cancelRequest", params={"id": number})
        self.assertEqual(code(client.answer(number)), -32800)
        number = client.ask("textDocument/hover", at)
        client.change(file, FAULTY)
        self.assertEqual(code(client.answer(number)), -32801)
        self.assertEqual(self.now(file), [(RULE, 3)])
        self.settle(lambda _: not any(map(is_running, stale)))

    def test_a_crash_costs_one_analysis(self):
        file, other = self.write("a.cu", FAULTY), self.write("b.cu", CLEAN)
        client = self.serve()
        client.open(file)
        client.open(other)
        # The worker that parses, and then the process that started it.
        for victim in (1, 0):
            self.assertEqual(self.now(file), [(RULE, 3)])
            self.settle(lambda found: not found)
            client.change(file, FAULTY + ENDLESS)
            os.kill(self.settle(lambda found: len(found) == 2)[victim], signal.SIGABRT)
            found = client.diagnostics(file)
            self.assertEqual(brief(found), [(RULE, 3), (NOTICE, 1)])
            self.assertIn("crashed", found[1]["message"])
            client.change(file, FAULTY)
        client.change(other, FAULTY)
        self.assertEqual(self.now(other), [(RULE, 3)])

    def test_a_file_that_fails_leaves_the_others(self):
        deep = self.write("deep.cu", "int x = " + "!" * 3_000_000 + "1;\n")
        file = self.write("a.cu", FAULTY)
        self.serve()
        self.assertIn("nested too deeply", self.expect(deep, (NOTICE, 1))[0]["message"])
        self.assertEqual(self.now(file), [(RULE, 3)])

    def test_no_process_outlives_the_server(self):
        self.write("a.cu", ENDLESS)
        for end in (lambda: self.client.close(), lambda: self.client.process.kill()):
            self.start().request("initialize", {"rootUri": self.root.as_uri()})
            workers = self.settle(lambda found: len(found) == 2)
            end()
            self.settle(lambda _, workers=workers: not any(map(is_running, workers)))


def is_running(process):
    try:
        with open(f"/proc/{process}/status") as status:
            return "(zombie)" not in status.read()
    except OSError:
        return False


unittest.main()
