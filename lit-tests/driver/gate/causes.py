# RUN: %python %s
"""A finding is known by its place and by the call that causes it."""

import json
import unittest

from scratch import Scratch

HELPER = """void up(float *d, const float *h, size_t n) {
  cudaMemcpy(d, h, n, cudaMemcpyHostToDevice);
}
"""
DECLARED = "void up(float *d, const float *h, size_t n);\n"
GATE = [".", "--baseline=../known.json"]


def caller(name, size=32, comment=""):
    """Its call is on its third line."""
    return (
        f"void {name}(float *h) {{\n  float *d; cudaMalloc(&d, 16);\n"
        f"  up(d, h, {size}); {comment}\n  cudaFree(d);\n}}\n"
    )


def twice(name, allocate="cudaMalloc"):
    return (
        f"void {name}() {{ float *p; {allocate}(&p, 4); cudaFree(p); cudaFree(p); }}\n"
    )


class Causes(Scratch):
    def setUp(self):
        super().setUp()
        self.write("up.cu", HELPER)
        self.write("old.cu", DECLARED + caller("old"))
        self.commit()

    def causes(self, *words):
        found = self.report(*words)["findings"]
        self.assertEqual([(f["file"], f["line"]) for f in found], [("up.cu", 2)])
        return found[0]["cause"]["function"]

    def adopt(self):
        self.lint(".", "--write-baseline=../known.json")
        return json.loads(self.read("../known.json"))["entries"]

    def test_a_place_is_printed_once(self):
        self.write("other.cu", DECLARED + caller("other", 64))
        self.assertEqual(self.causes("."), "old")
        self.assertEqual(len(self.adopt()), 2)
        self.assertIn("0 findings in 3 files; 1 more in", self.lint(*GATE).stderr)

    def test_comment_at_a_call_silences_that_cause(self):
        self.write("old.cu", DECLARED + caller("old", comment="// NOLINT(cuda-*)"))
        self.lint(".", "--report-unused-nolint")
        self.write("other.cu", DECLARED + caller("other", 64))
        self.assertEqual(self.causes("."), "other")
        self.write("up.cu", HELPER.replace("Device);", "Device); // NOLINT"))
        self.lint(".")

    def test_comment_at_a_call_in_the_plugin(self):
        text = HELPER + caller("old", comment="// NOLINT")
        self.write("up.cu", text)
        self.assertNotIn("warning", self.tidy("up.cu"))
        self.write("up.cu", text + caller("other", 64))
        self.assertRegex(self.tidy("up.cu"), r"(?s)up.cu:2:.* warning.*up.cu:11:")

    def test_baseline_shows_a_new_caller(self):
        (entry,) = self.adopt()
        cause = {"file": "old.cu", "function": "old", "code": "up(d, h, 32)"}
        self.assertEqual(entry["cause"], cause)
        for size in (32, 64):
            self.write("new.cu", DECLARED + caller("fresh", size))
            self.assertEqual(self.causes(*GATE), "fresh")

    def test_baseline_follows_a_renamed_caller(self):
        self.adopt()
        (self.root / "old.cu").unlink()
        self.write("new.cu", DECLARED + caller("renamed"))
        self.assertNotIn("stale", self.lint(*GATE).stderr)

    def test_baseline_shows_a_like_statement_in_other_code(self):
        self.write("a.cu", twice("f"))
        self.adopt()
        self.write("a.cu", twice("g"))
        self.lint(*GATE)
        self.write("a.cu", twice("g", "cudaMallocManaged"))
        self.assertEqual(self.places(*GATE), ["a.cu:1"])
        (self.root / "a.cu").unlink()
        self.write("b.cu", twice("f", "cudaMallocManaged"))
        self.assertEqual(self.places(*GATE), ["b.cu:1"])

    def test_entry_is_stale_once_its_caller_is_repaired(self):
        self.adopt()
        self.assertNotIn("stale", self.lint("up.cu", *GATE[1:]).stderr)
        self.write("old.cu", DECLARED + caller("old", 16))
        self.assertIn("stale", self.lint(*GATE).stderr)

    def test_entry_with_no_cause(self):
        (entry,) = self.adopt()
        at_call = {"rule": entry["rule"], **entry.pop("cause")}
        del entry["origins"]
        self.write("other.cu", DECLARED + caller("other", 64))
        self.write("../known.json", json.dumps({"version": 1, "entries": [entry]}))
        self.lint(*GATE)
        self.write("../known.json", json.dumps({"version": 1, "entries": [at_call]}))
        self.assertEqual(self.causes(*GATE), "other")

    def test_diff_shows_a_new_cause(self):
        diff = [".", "--diff=main"]
        self.write("old.cu", "\n" + self.read("old.cu"))
        self.lint(*diff)
        self.write("other.cu", DECLARED + caller("other", 64))
        self.assertEqual(self.causes(*diff), "other")


unittest.main()
