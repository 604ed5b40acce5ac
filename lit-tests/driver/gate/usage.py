# RUN: %python %s
import contextlib
import os
import pty
import subprocess
import unittest

from scratch import CLEAN, FAULTY, RULE, SOURCE, Scratch


class Usage(Scratch):
    def test_information(self):
        self.assertRegex(self.lint("--version").stdout, r"^cuda-lint \d+\.\d+")
        self.assertIn("--baseline FILE", self.lint("--help").stdout)
        self.assertIn("cudaErrorInvalidValue", self.lint("--explain", RULE).stdout)
        listed = [
            line.split()[0] for line in self.lint("--list-rules").stdout.splitlines()
        ]
        pages = [page.stem for page in SOURCE.glob("docs/rules/cuda-*.md")]
        self.assertIn(RULE, listed)
        self.assertLessEqual(set(listed), set(pages))

    def test_readme_shows_real_output(self):
        output = self.lint("docs/example.cu", status=1, cwd=SOURCE).stdout
        self.assertIn(output, (SOURCE / "README.md").read_text())

    def test_wrong_usage(self):
        self.refused("no CUDA file", ".")
        self.lint(".", "--allow-empty")
        self.write("a.cu", FAULTY)
        self.refused("no CUDA file", ".", "--exclude=*.cu")
        self.refused("absent.cu", "absent.cu")
        self.refused("did you mean '--format'?", ".", "--fromat=json")
        self.refused("did you mean 'sarif'?", ".", "--format=serif")
        self.refused("flags go after '--'", ".", "-DX")
        self.refused(f"did you mean '{RULE}'?", ".", "--checks=cuda-memcpy-on-symbl")
        self.refused(f"did you mean '{RULE}'?", "--explain=memcpy-on-symbol")
        self.refused("no rule is on", ".", "--checks=-*")
        self.refused("needs a value", ".", "--baseline=")
        self.refused("needs a value", ".", "-o")
        self.refused("not a whole number", ".", "-j", "-1")
        self.refused("no such folder", ".", "-o", "absent/out")
        self.refused("No space left", ".", "-o", "/dev/full")

    def test_partial_files_group_by_cause(self):
        for name in "ab":
            self.write(f"{name}.cu", '#include "absent.h"\n' + FAULTY)
        done = self.lint(".", status=2)
        self.assertEqual(done.stderr.count("2 files partly analysed"), 1)
        self.assertIn("remedy: ", done.stderr)
        self.assertEqual(self.places(".", "--allow-partial"), ["a.cu:4", "b.cu:4"])

    def on_terminal(self, **environment):
        screen, terminal = pty.openpty()
        subprocess.run(
            ["cuda-lint", "."],
            cwd=self.root,
            env=self.environment | environment,
            stdout=terminal,
            stderr=terminal,
            check=False,
        )
        os.close(terminal)
        text = b""
        with contextlib.suppress(OSError), open(screen, "rb", 0) as stream:
            while chunk := stream.read(4096):
                text += chunk
        return text.decode()

    def test_terminal_and_log(self):
        self.write("a.cu", FAULTY)
        self.assertRegex(self.on_terminal(), r"(?s)\] 0/1.*\x1b\[[\d;]+mwarning")
        self.assertNotRegex(self.on_terminal(NO_COLOR="1"), r"\x1b\[[\d;]*m")
        log = self.lint(".", status=1)
        self.assertNotIn("\x1b", log.stdout)
        reach, summary = log.stderr.splitlines()
        self.assertIn("reached 0 of 0 launches and 1 of 1 CUDA call;", reach)
        self.assertEqual(summary, "cuda-lint: 1 finding in 1 file; 1 with a fix")

    def test_stats(self):
        self.write("a.cu", CLEAN)
        stats = self.lint(".", "--stats", "--no-cache").stderr
        for name in ("parse", "analysis", RULE):
            self.assertRegex(stats, rf"\d\.\d+  {name}\n")


unittest.main()
