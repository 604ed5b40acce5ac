# RUN: %python %s
"""Reports and baselines replace nothing that is still needed."""

import json
import os
import unittest

from scratch import CLEAN, FAULTY, RULE, TABLE, Scratch, fault, function

KNOWN = "--baseline=known.json"
SIZED = "__global__ void k() {}\nvoid run() { int n = 2048;\nk<<<1, n>>>(); }\n"


class Destinations(Scratch):
    def test_inputs_are_refused_under_any_name(self):
        self.write("a.cu", '#include "table"\n' + function("upload", fault()))
        texts = {"table": TABLE, "k.inl": "", "Makefile": "", "own.yaml": "Version: 1"}
        for name, text in texts.items():
            self.write(name, text)
        os.link(self.root / "a.cu", self.root / "hard")
        (self.root / "soft").symlink_to("k.inl")
        self.lint(".", "--write-baseline=known.json")
        self.lint(".", "--shard=1/1", "--format=json", "-o", "1.json")
        before = {path: path.read_bytes() for path in self.root.iterdir()}

        for name in ("a.cu", "new.cpp", ".cuda-lint.yaml", "hard", "soft", *texts):
            for option in ("-o", "--write-baseline"):
                with self.subTest(name=name, option=option):
                    words = ["--config=own.yaml", option, name]
                    self.refused("will not write over", ".", *words)
                    self.refused("will not write over", "--merge", "1.json", *words)
        self.refused("the baseline", ".", KNOWN, "-o", "./known.json")
        self.refused("the baseline", ".", "--write-baseline=x", "-o", "x")
        self.refused("the input", "--merge", "1.json", "-o", "1.json")
        self.refused("the source file", "--version", "-o", "a.cu")
        self.assertEqual({p: p.read_bytes() for p in self.root.iterdir()}, before)

    def test_baseline_goes_through_a_pipe(self):
        self.write("a.cu", FAULTY)
        text = self.lint(".", "--write-baseline=/dev/stdout").stdout
        self.assertEqual(len(json.loads(text)["entries"]), 1)


class Entries(Scratch):
    def adopt(self, *flags):
        self.commit()
        self.lint(".", "--write-baseline=known.json", *flags)

    def files(self):
        return [
            entry["file"] for entry in json.loads(self.read("known.json"))["entries"]
        ]

    def keeps_all(self, *words, cwd=None):
        path = self.root / "known.json"
        before = path.read_text()
        for option in (["--prune-baseline", "--baseline"], ["--write-baseline"]):
            self.lint(*words, *option, path, cwd=cwd)
            self.assertEqual(path.read_text(), before)

    def test_run_on_a_part_changes_only_that_part(self):
        for name in ("x/a.cu", "y/a.cu"):
            self.write(name, FAULTY)
        self.write("x/b.cu", SIZED)
        self.adopt()
        self.keeps_all("x")
        self.keeps_all(cwd=self.root / "x")
        self.keeps_all(".", "--exclude=y/")
        self.keeps_all(".", f"--checks=-{RULE}")
        self.write("x/a.cu", CLEAN)
        self.write("x/b.cu", SIZED.replace("2048", "32"))
        self.lint("x", "--write-baseline=known.json")
        self.assertEqual(self.files(), ["y/a.cu"])

    def test_run_with_another_root(self):
        self.write("a.cu", FAULTY)
        self.adopt()
        self.write("sub/ok.cu", CLEAN)
        self.git("init", "-q", "sub")
        self.keeps_all("sub")
        self.write("sub/new.cu", FAULTY)
        self.assertEqual(self.places("sub", KNOWN), ["sub/new.cu:3"])
        self.lint("sub", "--write-baseline=known.json")
        self.assertEqual(self.files(), ["a.cu", "sub/new.cu"])

    def test_fault_that_needs_another_file(self):
        body = "float *p; cudaMalloc(&p, 4); use(p); cudaFree(p);"
        self.write("a.cu", f"void use(float *);\nvoid f() {{ {body} }}\n")
        self.write("b.cu", "void use(float *p) { cudaFree(p); }\n")
        self.adopt()
        self.keeps_all("a.cu")
        self.keeps_all(".", "--exclude=b.cu")
        self.write("b.cu", "void use(float *p) { Unknown x; cudaFree(p); }\n")
        self.keeps_all(".", "--allow-partial")
        self.write("b.cu", "void use(float *p) {}\n")
        self.lint(".", KNOWN, "--prune-baseline")
        self.assertEqual(self.files(), [])

    def test_fault_under_other_flags(self):
        self.write("a.cu", CLEAN + "#if OLD\n" + function("old", fault()) + "#endif\n")
        self.adopt("--", "-DOLD")
        self.keeps_all(".")
        self.write("a.cu", CLEAN)
        self.lint(".", KNOWN, "--prune-baseline")
        self.assertEqual(self.files(), [])

    def test_file_that_is_not_checked_out(self):
        self.write("ok.cu", CLEAN)
        self.write("far/a.cu", FAULTY)
        self.adopt()
        self.git("sparse-checkout", "set", "near")
        self.assertFalse((self.root / "far").exists())
        self.keeps_all(".")
        self.git("sparse-checkout", "disable")
        (self.root / "far/a.cu").unlink()
        self.lint(".", KNOWN, "--prune-baseline")
        self.assertEqual(self.files(), [])

    def test_baseline_that_cannot_be_read(self):
        self.write("x/a.cu", FAULTY)
        self.adopt()
        self.write("known.json", '{"version": 2}')
        self.refused("has version 2", ".", "--write-baseline=known.json")
        self.write("known.json", "<<<<<<< HEAD")
        self.refused("is damaged", "x", "--write-baseline=known.json")
        self.lint(".", "--write-baseline=known.json")
        self.assertEqual(self.files(), ["x/a.cu"])


unittest.main()
