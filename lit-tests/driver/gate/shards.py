# RUN: %python %s
import shutil
import unittest

from scratch import CLEAN, FAULTY, FORMATS, RULE, TABLE, Scratch, fault, function


class Shards(Scratch):
    def setUp(self):
        super().setUp()
        self.write("shared.cuh", "#pragma once\n" + FAULTY)
        for name in "abcde":
            self.write(
                f"{name}.cu", '#include "shared.cuh"\n' + function(name, fault())
            )
        self.commit()

    def shard(self, part, *words, cwd=None):
        output = self.outside / f"{part.replace('/', 'of')}.json"
        options = [f"--shard={part}", "--format=json", "-o", output]
        self.lint(".", *options, *words, cwd=cwd)
        return output

    def test_merge_equals_the_whole_run(self):
        self.write("stale.cu", TABLE + function("gone", fault("Other")))
        self.lint("a.cu", "stale.cu", "--write-baseline=known.json")
        self.write("stale.cu", CLEAN + f"// NOLINT({RULE})\n")
        gate = ["--baseline=known.json", "--report-unused-nolint"]
        elsewhere = shutil.copytree(self.root, self.outside / "elsewhere")
        parts = [self.shard("2/2", *gate, cwd=elsewhere), self.shard("1/2", *gate)]
        shutil.rmtree(elsewhere)
        for name in FORMATS:
            with self.subTest(name):
                whole = self.lint(".", *gate, f"--format={name}", status=1)
                merged = self.lint("--merge", *parts, f"--format={name}", status=1)
                self.assertEqual(merged.stdout, whole.stdout)
                self.assertEqual(merged.stderr, whole.stderr)
                self.assertIn("stale baseline", merged.stderr)

    def test_split_is_even_and_complete(self):
        whole = [file["path"] for file in self.report(".")["files"]]
        parts = [self.report(".", f"--shard={i}/3", status=0) for i in (1, 2, 3)]
        parts = [part["files"] for part in parts]
        self.assertLessEqual(max(map(len, parts)) - min(map(len, parts)), 1)
        self.assertEqual(sorted(f["path"] for part in parts for f in part), whole)
        self.assertEqual(self.report(".", "--shard=9/9", status=0)["files"], [])

    def test_merge_links_the_shards_with_no_checkout(self):
        kernel = "__global__ void k() {}\nint width();\n"
        self.write("f.cu", kernel + "void run() { k<<<1, width()>>>(); }\n")
        self.write("width.cpp", "int width() { return 2048; }\n")
        self.write("g/g.cu", FAULTY.replace("upload", "g") + function("h", fault()))
        self.write("g/.cuda-lint.yaml", f"Severities: {{{RULE}: advice}}\n")
        self.write("e.cu", self.read("e.cu").replace(";", "; // NOLINT"))
        whole = self.lint(".", "--format=json", status=1)
        self.assertIn("cuda-block-too-large", whole.stdout)
        self.assertIn("cudaMemcpyToSymbol", whole.stdout)
        runs = [[self.shard(f"{i + 1}/{n}") for i in range(n)] for n in (1, 4)]
        shutil.rmtree(self.root)
        self.root.mkdir()
        for parts in runs:
            merged = self.lint("--merge", *parts, "--format=json", status=1)
            self.assertEqual(
                (merged.stdout, merged.stderr), (whole.stdout, whole.stderr)
            )

    def test_merge_compares_with_the_merge_base(self):
        launch = "__global__ void k() {}\nint width();\n"
        self.write("f.cu", launch + "void run() { k<<<1, width()>>>(); }\n")
        self.write("g.cu", "int width() {\n  return 32;\n  return 2048;\n}\n")
        self.commit()
        self.write("g.cu", "int width() {\n  return 2048;\n}\n")
        self.git("mv", "a.cu", "moved.cu")
        self.write("b.cu", "\n" + self.read("b.cu"))
        elsewhere = shutil.copytree(self.root, self.outside / "elsewhere")
        parts = [
            self.shard(f"{i}/3", "--diff=main", cwd=folder)
            for i, folder in enumerate((self.root, elsewhere, self.root), 1)
        ]
        self.assertEqual(self.places(".", "--diff=main"), ["f.cu:3"])
        self.assertEqual(self.places("--merge", *parts), ["f.cu:3"])

    def test_shards_that_are_not_merged_lose_nothing(self):
        parts = [self.places(".", f"--shard={i}/2") for i in (1, 2)]
        self.assertEqual(sorted({*parts[0], *parts[1]}), self.places("."))

    def test_any_number_of_jobs(self):
        runs = [self.lint(".", "--no-cache", j, status=1) for j in ("-j1", "-j4")]
        self.assertEqual(runs[0].stdout, runs[1].stdout)
        self.assertEqual(runs[0].stderr, runs[1].stderr)

    def test_shards_must_agree(self):
        self.write("plain.h", "")
        first = self.shard("1/2")
        for aspect, words in {
            "flags": ["--", "-DOTHER"],
            "--diff": ["--diff=main"],
            "rules or settings": ["--exclude=*.txt"],
        }.items():
            with self.subTest(aspect):
                other = self.shard("2/2", *words)
                self.refused(aspect, "--merge", first, other)
        self.write("plain.h", "#define OTHER\n")
        self.refused("source files or headers", "--merge", first, self.shard("2/2"))

    def test_merge_without_a_checkout_drops_no_entry(self):
        self.lint(".", "--write-baseline=../known.json")
        before = self.read("../known.json")
        parts = [self.shard(part, "--exclude=a.cu") for part in ("1/2", "2/2")]
        shutil.rmtree(self.root)
        self.root.mkdir()
        for words in (["--prune-baseline", "--baseline"], ["--write-baseline"]):
            self.lint("--merge", *parts, *words, "../known.json")
            self.assertEqual(self.read("../known.json"), before)

    def test_refusals(self):
        first = self.shard("1/2")
        self.refused("shard 2/2 is missing", "--merge", first)
        self.refused("given twice", "--merge", first, first)
        self.refused("different runs", "--merge", first, self.shard("2/3"))
        self.write("a.cu", FAULTY)
        self.refused("different runs", "--merge", first, self.shard("2/2"))
        first.write_text(first.read_text()[:-40])
        self.refused("is damaged", "--merge", first)
        for part in ("0/2", "3/2", "1", "x/y"):
            self.refused("is not I/N", ".", "--shard", part)


unittest.main()
