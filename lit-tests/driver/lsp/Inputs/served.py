"""A scratch project with a language server on it."""

import re
from pathlib import Path

from lsp_client import Client
from scratch import Scratch

NOTICE = "cuda-lint-not-analysed"
PAST = "cuda-copy-past-allocation"
MAIN = """#include <cuda_runtime.h>
void clear(float *data, int n);
int main() {
  float *data;
  cudaMalloc((void **)&data, 100 * sizeof(float));
  clear(data, 100);
  cudaFree(data);
}
"""
CLEAR = """void clear(float *data, int n) {
  cudaMemset(data, 0, n * sizeof(float));
}
"""


def brief(diagnostics):
    """Each one's code and line, from 1."""
    return [(each["code"], each["range"]["start"]["line"] + 1) for each in diagnostics]


def offset(text, position):
    lines = re.findall(r"[^\r\n]*(?:\r\n|\r|\n|$)", text)
    units = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
    return len("".join(lines[: position["line"]]) + units.decode("utf-16-le"))


def marked(text, where):
    return text[offset(text, where["start"]) : offset(text, where["end"])]


def position(text, before):
    """Where the first occurrence of `before` ends."""
    lines = re.split(r"\r\n|\r|\n", text[: text.index(before) + len(before)])
    return {
        "line": len(lines) - 1,
        "character": len(lines[-1].encode("utf-16-le")) // 2,
    }


def applied(text, file, action):
    edits = action["edit"]["changes"][file.as_uri()]
    for edit in sorted(edits, key=lambda each: -offset(text, each["range"]["start"])):
        start, end = (offset(text, edit["range"][key]) for key in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


def descendants(process):
    found = []
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            if f"\nPPid:\t{process}\n" in status.read_text():
                found += [child := int(status.parent.name), *descendants(child)]
        except OSError:
            pass
    return found


class Served(Scratch):
    def start(self, *words):
        self.client = Client(["cuda-lint", "--lsp", *words], self.outside)
        self.addCleanup(self.client.close)
        return self.client

    def serve(self, *words):
        self.start(*words).initialize(self.root)
        return self.client

    def now(self, file):
        """The first diagnostics of the file's present version."""
        return brief(self.client.diagnostics(file))

    def expect(self, file, *wanted):
        """Waits for these."""
        return self.client.diagnostics(file, lambda found: brief(found) == list(wanted))
