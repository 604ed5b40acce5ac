# RUN: %python %s
"""What happens at a limit: of time, memory, steps, size or depth."""

import json
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from scratch import CLEAN, FAULTY, FORMATS, TABLE, Scratch, fault, function

# Expands to 2^40 tokens.
RUNAWAY = (
    "#define M0 1+\n"
    + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(40))
    + "__device__ int X = M40 1;\n"
)


class Limits(Scratch):
    def test_runaway_file_costs_only_itself(self):
        self.write("a.cu", FAULTY)
        self.write("runaway.cu", RUNAWAY)
        done = self.call(os.environ["UNSANITIZED"], ".", "--memory-limit=300", status=2)
        self.assertIn("a.cu:3:", done.stdout)
        self.assertIn("needed more than 300 MiB\n  runaway.cu\n", done.stderr)
        (file,) = self.report("runaway.cu", "--timeout=1", status=2)["files"]
        self.assertEqual(file["status"], "failed")
        self.assertEqual(file["cause"], "took more than 1 s")

    def interrupt(self, number, *words):
        """Sends the signal once the worker for runaway.cu has followed that for a.cu."""
        command = ["cuda-lint", ".", "-j1", "--no-cache", "--allow-partial", *words]
        # A background job inherits an ignored SIGINT; a handler is not inherited.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with subprocess.Popen(command, cwd=self.root) as run:
            children = Path(f"/proc/{run.pid}/task/{run.pid}/children")
            workers = set()
            while len(workers) < 2:
                self.assertIsNone(run.poll())
                workers.update(children.read_text().split())
                time.sleep(0.01)
            run.send_signal(number)
        self.assertEqual(run.returncode, -number)
        self.assertFalse([pid for pid in workers if Path(f"/proc/{pid}").exists()])

    def test_interrupt_writes_the_report_so_far(self):
        # The larger file goes first.
        self.write("a.cu", FAULTY + "\n" * len(RUNAWAY))
        self.write("runaway.cu", RUNAWAY)
        self.interrupt(signal.SIGTERM, "--format=json", "-o", "out", "--fix")
        report = json.loads(self.read("out"))
        self.assertTrue(report["unfinished"])
        self.assertEqual([found["file"] for found in report["findings"]], ["a.cu"])
        self.assertIn("interrupted", report["files"][1]["cause"])
        self.assertIn(fault(), self.read("a.cu"))

        self.interrupt(signal.SIGINT, "-o", "out", "--write-baseline=known.json")
        self.assertRegex(self.read("out"), "(?s)a.cu:3:.*unfinished")
        self.assertEqual(sorted(os.listdir(self.root)), ["a.cu", "out", "runaway.cu"])

    def test_function_over_budget_is_named_in_every_format(self):
        kernel = "__global__ void k(float *p) { p[threadIdx.x] = 1; }"
        calls = "void f0(float *p) { k<<<1, 32>>>(p); } " + "".join(
            f"void f{n + 1}(float *p) {{ f{n}(p); f{n}(p + 1); }} " for n in range(30)
        )
        self.write("a.cu", f"{kernel} {calls}\nvoid sweep(float *p) {{ f30(p); }}")
        self.assertRegex(self.lint(".", "-q").stderr, "a.cu:2:6: 'sweep' .* budget")
        (entry,) = self.report(".", status=0)["overBudget"]
        self.assertEqual(
            entry, {"file": "a.cu", "line": 2, "column": 6, "function": "sweep"}
        )
        for name in FORMATS:
            with self.subTest(name):
                self.lint(".", "-q", f"--format={name}", "-o", "../out")
                self.assertRegex(
                    self.read("../out"), "(?si)budget.*sweep|sweep.*budget"
                )

    def test_kernel_with_too_many_launches_is_named(self):
        launches = "".join(f"k<<<1, {n}>>>(p);" for n in range(1, 100))
        kernel = "__global__ void k(float *p) { p[threadIdx.x] = 1; }"
        self.write("a.cu", f"{kernel} void run(float *p) {{ {launches} }}")
        self.assertRegex(self.lint(".").stderr, "'k' .* budget")

    def test_deep_or_endless_input(self):
        self.write("a.cu", CLEAN)
        deep = self.write("../deep.json", '{"a":[' * 100_000)
        self.refused("limit of 64 levels", ".", "--baseline", deep)
        self.refused("limit of 64 levels", "-p", deep)
        self.refused("is damaged", "--merge", deep)
        self.refused("is not text", ".", "--baseline=/dev/zero")
        for text in ("Flags: " + "[" * 500_000, "Flags:\n" + "- " * 300_000):
            self.refused("expected text", ".", "--config", self.write("../deep", text))
        endless = self.call(
            "bash", "-c", "yes | cuda-lint . --config=/dev/stdin", status=2
        )
        self.assertIn("limit of 1 MiB", endless.stderr)
        self.write("/".join("d" * 60) + "/b.cu", FAULTY)
        self.lint(".", "--exclude=" + "**/" * 60 + "absent", status=1)

    def test_source_that_overflows_the_stack(self):
        self.write(
            "a.cu", "__device__ int f(int x) { return " + "!" * 2_000_000 + "x; }"
        )
        (file,) = self.report(".", status=2)["files"]
        self.assertIn("nested too deeply", file["cause"])

    def test_long_lines_and_statements_are_not_copied_whole(self):
        calls = ", ".join([fault()[:-1]] * 400) + "; // NOLINT(other)"
        self.write("a.cu", TABLE + function("f", "/* é */ " + calls))
        self.lint(".", "--cache-dir=../cache", status=1)
        for entry in self.outside.glob("cache/*/*.entry"):
            self.assertNotIn(calls[: len(calls) // 10].encode(), entry.read_bytes())

        (run,) = json.loads(self.lint(".", "--format=sarif", status=1).stdout)["runs"]
        line = self.read("a.cu").splitlines()[2]
        self.assertEqual(len(run["results"]), 400)
        for result in run["results"]:
            region = result["locations"][0]["physicalLocation"]["region"]
            marked = line[region["startColumn"] - 1 : region["endColumn"] - 1]
            self.assertEqual(marked, "Table")
        text, marks = (
            self.lint(".", status=1).stdout.split("warning:")[200].split("\n")[1:3]
        )
        self.assertEqual(text[marks.index("^") :][:5], "Table")
        self.lint(".", "--write-baseline=known.json")
        self.lint(".", "--baseline=known.json")


unittest.main()
