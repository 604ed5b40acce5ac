# RUN: %python %s
"""The server has the command line's settings, and notices when they change."""

import json
import unittest

from scratch import CLEAN, FAULTY, RULE
from served import NOTICE, Served

CONDITIONAL = "__global__ void k() {}\n#if SIZE > 4\n" + FAULTY + "#endif\n"


class Settings(Served):
    def opened(self, text, *words):
        file = self.write("src/a.cu", text)
        self.serve(*words).open(file)
        return file

    def test_configuration(self):
        file = self.opened(FAULTY)
        self.assertEqual(self.now(file), [(RULE, 3)])
        self.write("src/.cuda-lint.yaml", f"Severities:\n  {RULE}: advice\n")
        self.client.diagnostics(file, lambda found: found[0]["severity"] == 3)
        self.write("src/.cuda-lint.yaml", f"Checks: '-{RULE}'\n")
        self.expect(file)

        broken = self.write("src/.cuda-lint.yaml", "Chekcs: '*'\n")
        [notice] = self.expect(file, (NOTICE, 1))
        self.assertIn("Chekcs", notice["message"])
        shown = [m for m in self.client.log if m.get("method") == "window/showMessage"]
        self.assertIn("Chekcs", shown[0]["params"]["message"])
        broken.unlink()
        self.expect(file, (RULE, 3))

    def test_database(self):
        def build(size):
            command = f"nvcc -DSIZE={size} -c src/a.cu"
            entry = {
                "directory": str(self.root),
                "file": "src/a.cu",
                "command": command,
            }
            self.write("build/compile_commands.json", json.dumps([entry]))

        build(4)
        file = self.opened(CONDITIONAL)
        self.assertEqual(self.now(file), [])
        build(8)
        self.expect(file, (RULE, 5))

    def test_flags_and_rules(self):
        file = self.opened(CONDITIONAL, "--checks=-*," + RULE, "--", "-DSIZE=8")
        self.assertEqual(self.now(file), [(RULE, 5)])

    def test_baseline(self):
        self.write("src/a.cu", FAULTY)
        self.lint("--write-baseline=known.json", ".")
        file = self.opened(FAULTY, "--baseline=known.json")
        self.assertEqual(self.now(file), [])
        more = FAULTY.replace(
            "}\n", "  cudaMemcpy(Table, Other, 8, cudaMemcpyDefault);\n}\n"
        )
        self.client.change(file, "\n" + more)
        self.assertEqual(self.now(file), [(RULE, 5)])
        self.write("src/a.cu", CLEAN)
        self.lint("--write-baseline=known.json", ".")
        self.expect(file, (RULE, 4), (RULE, 5))

    def test_a_file_that_is_not_open_changes(self):
        file = self.write("a.cu", FAULTY)
        self.serve()
        self.assertEqual(self.now(file), [(RULE, 3)])
        self.write("a.cu", CLEAN)
        self.expect(file)

    def test_without_the_cache(self):
        for option in ("--no-cache", "--no-shortcuts"):
            file = self.opened(CLEAN, option)
            self.client.change(file, FAULTY)
            self.assertEqual(self.now(file), [(RULE, 3)])

    def test_usage(self):
        for option in ("--fix", "--format=json", "--diff=main", "-oreport"):
            self.refused("--lsp serves an editor", "--lsp", option)
        self.assertIn("--lsp", self.lint("--help").stdout)


unittest.main()
