"""A scratch project in which tests run cuda-lint as a user would."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

BUILD = Path(os.environ["CUDA_LINT_BUILD"])
SOURCE = Path(__file__).resolve().parents[4]
RULE = "cuda-memcpy-on-symbol"
FORMATS = ["text", "json", "sarif", "github", "gitlab", "junit", "html"]
FINDING = re.compile(
    r"^(.+?):(\d+):\d+: (?:warning|error): .* \[([\w-]+)\]$", re.MULTILINE
)


def fault(source="Host"):
    return f"cudaMemcpy(Table, {source}, 16, cudaMemcpyHostToDevice);"


def function(name, *statements):
    body = "".join(f"  {statement}\n" for statement in statements)
    return f"void {name}(int *Host, int *Other) {{\n{body}}}\n"


TABLE = "__device__ int Table[4];\n"
# The fault is on line 3.
FAULTY = TABLE + function("upload", fault())
CLEAN = TABLE + function("upload", "cudaMemcpyToSymbol(Table, Host, 16);")


class Scratch(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.outside = Path(scratch.name).resolve()
        self.root = self.outside / "project"
        self.root.mkdir()
        self.environment = dict(os.environ, HOME=str(self.outside), TERM="xterm")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return (self.root / name).read_text()

    def call(self, *command, status=0, cwd=None):
        done = subprocess.run(
            command,
            cwd=cwd or self.root,
            env=self.environment,
            capture_output=True,
            check=False,
            encoding="utf-8",
            errors="surrogateescape",
        )
        self.assertEqual(done.returncode, status, (command, done.stdout, done.stderr))
        return done

    def lint(self, *words, status=0, cwd=None):
        return self.call("cuda-lint", *words, status=status, cwd=cwd)

    def refused(self, message, *words):
        done = self.lint(*words, status=2)
        self.assertIn(message, done.stderr)
        self.assertEqual(done.stdout, "")

    def report(self, *words, status=1):
        return json.loads(self.lint("--format=json", *words, status=status).stdout)

    def places(self, *words, status=1):
        found = FINDING.findall(self.lint(*words, status=status).stdout)
        return [f"{file}:{line}" for file, line, _ in found]

    def tidy(self, file, status=0):
        database = self.outside / "database"
        if not database.exists():
            self.lint(
                f"--export-compile-commands={database}", "--config=/dev/null", "."
            )
        plugin = f"--load={BUILD}/lib/libCudaLintPlugin.so"
        options = ["--config={}", "--checks=-*,cuda-*,-cuda-discarded-status"]
        return self.call(
            "clang-tidy", plugin, *options, "-p", database, file, status=status
        ).stdout

    def git(self, *words):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        return self.call("git", *who, *words).stdout

    def commit(self):
        self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "-m", "Change")
