# RUN: %python %s
"""What is parsed and executed again, and what a failed root costs."""

import json
import os
import re
import unittest

from scratch import Scratch

RELEASE = "void release(float *p) { cudaFree(p); }\n"


def user(name):
    body = "float *p; cudaMalloc(&p, 4); release(p); cudaFree(p);"
    return f"void release(float *);\nint {name}() {{ {body} return 0; }}\n"


class Roots(Scratch):
    def work(self, *words):
        """The files that were parsed, the roots that ran, and the statistics."""
        options = ["--stats", "--cache-dir=../cache", *words]
        stats = self.lint(".", *options, status=1).stderr
        cached, files = re.search(r"From the cache: (\d+) of (\d+)", stats).groups()
        roots = re.search(r"Roots run: (\d+) of", stats)[1]
        return int(files) - int(cached), int(roots), stats

    def test_edit_runs_only_the_roots_that_reach_it(self):
        self.write("release.cu", RELEASE)
        self.write("a.cu", user("a"))
        self.write("b.cu", user("b"))
        self.write("c.cu", "void c() { cudaDeviceSynchronize(); }\n")
        self.assertEqual(self.work()[:2], (4, 3))
        parsed, roots, stats = self.work()
        self.assertEqual((parsed, roots), (0, 0))
        self.assertNotRegex(stats, "  (read|link)\n")
        self.write("a.cu", "\n" + user("a"))
        self.assertEqual(self.work()[:2], (1, 1))
        self.write("release.cu", "\n" + RELEASE)
        self.assertEqual(self.work()[:2], (1, 2))
        self.assertEqual(self.work("--checks=-cuda-resource-leak")[:2], (0, 3))
        self.assertEqual(self.places(".", "--cache-dir=../cache"), ["a.cu:3", "b.cu:2"])

    def test_file_in_several_programs_runs_once(self):
        self.write("release.cu", RELEASE + "void spare() { cudaFree(0); }\n")
        for name in "xyz":
            self.write(f"{name}/main.cu", user("main"))
        self.assertEqual(self.work()[:2], (4, 4))

    def test_lost_ir_is_made_again(self):
        self.write("release.cu", RELEASE)
        self.write("a.cu", user("a"))
        self.work()
        lost = 0
        for entry in self.outside.glob("cache/*/*.entry"):
            # The mark of a zstd frame.
            if b"\x28\xb5\x2f\xfd" in entry.read_bytes()[:40]:
                entry.unlink()
                lost += 1
        self.assertEqual(lost, 2)
        self.assertEqual(self.work()[:2], (0, 0))
        self.assertEqual(self.work("--checks=-cuda-resource-leak")[:2], (2, 1))

    def test_root_takes_the_options_of_its_file(self):
        kernel = "static __global__ void k(float *p) { *p = 1; }\n"
        for name in "xy":
            launch = f"void {name}() {{ float h[1]; k<<<1, 1>>>(h); }}\n"
            self.write(f"{name}/a.cu", kernel + launch)
        self.write("y/.cuda-lint.yaml", "PageableMemoryAccess: true\n")
        self.assertEqual(self.places("."), ["x/a.cu:2"])

    def test_failed_root_is_named_and_costs_only_itself(self):
        calls = "".join(f"cudaMalloc(&p[{n}], 4); " for n in range(20_000))
        self.write("heavy.cu", f"void heavy(float **p) {{ {calls} }}\n")
        self.write("a.cu", RELEASE + user("a"))
        # With the files in the cache, only the roots meet the limit.
        command = os.environ["UNSANITIZED"], ".", "--cache-dir=../cache"
        self.call(*command, "--checks=-cuda-double-free")
        done = self.call(*command, "--format=json", "--memory-limit=8", status=2)
        report = json.loads(done.stdout)
        good, bad = report["files"]
        self.assertEqual((good["status"], len(report["findings"])), ("analysed", 1))
        self.assertEqual((bad["status"], bad["place"]), ("failed", "heavy.cu:1:6"))
        self.call(*command, status=1)


unittest.main()
