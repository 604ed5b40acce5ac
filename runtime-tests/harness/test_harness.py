"""The harness must refuse whatever is not a proof. Shell scripts stand for programs."""

import json
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from .evidence import FAILED, NOT_RUN, PROVED, Machine, evidence_problem, keep
from .judge import Ending, execute, judge, stated_failure
from .page import page_path, page_problem, updated_page
from .pair import ProofError, load_pairs

ONE_GPU = Machine("Test GPU", 1, False, "13.0.0", "580.0")
FAILS = "echo 'Sum is 1, not 2'; exit 11"


class StatedFailureTest(unittest.TestCase):
    def test_only_the_stated_failure_counts(self):
        cases = [
            ({"error": "cudaErrorX"}, Ending(10, "cudaErrorX from cudaFree\n")),
            ({"error": "cudaErrorXY"}, Ending(10, "cudaErrorXY from cudaFree\n")),
            ({"wrong": "Sum is 1"}, Ending(11, "Sum is 1, not 2\n")),
            ({"wrong": "Sum is 10"}, Ending(11, "Sum is 10, not 2\n")),
            ({"signal": "SIGSEGV"}, Ending(-11, "")),
            ({"signal": "SIGABRT"}, Ending(-6, "")),
            ({"report": "Invalid read"}, Ending(12, "=== Invalid read of 4\n")),
            ({"hang": "the barrier"}, Ending(None, "")),
        ]
        for fails, own in cases:
            for ending in [other for _, other in cases] + [Ending(0, own.output)]:
                with self.subTest(fails=fails, ending=ending):
                    self.assertEqual(bool(stated_failure(fails, ending)), ending is own)

    def test_time_limit_ends_children_too(self):
        self.assertIsNone(execute(["sh", "-c", "sleep 999 & wait"], 0.1, {}).status)


class PairTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.top = Path(scratch.name)
        self.folder = self.top / "runtime-tests/cuda-x"
        self.folder.mkdir(parents=True)
        (self.top / "docs/rules").mkdir(parents=True)
        (self.top / "docs/rules/cuda-x.md").write_text("# cuda-x\n")
        (self.folder / "../Proof.h").write_text("")
        for variant in ("faulty", "repaired", "premise"):
            (self.folder / f"{variant}.cu").write_text('#include "../Proof.h"\n')

    def load(self, **statement):
        statement.setdefault("fails", {"wrong": "Sum is 1"})
        (self.folder / "proof.json").write_text(json.dumps(statement))
        return load_pairs(self.folder.parent, [])[0]

    def record(self, pair, machine=ONE_GPU, **scripts):
        scripts = {"faulty": FAILS, "repaired": "", "premise": ""} | scripts
        for variant, script in scripts.items():
            program = self.top / f"cuda-x.{variant}"
            program.write_text(f"#!/bin/sh\n{script}\n")
            program.chmod(0o755)
        evidence = judge(pair, self.top, machine)
        keep(pair, evidence)
        return evidence.outcome

    def test_both_programs_must_behave(self):
        pair = self.load()
        self.assertEqual(self.record(pair), PROVED)
        self.assertEqual(self.record(pair, faulty=""), FAILED)
        self.assertEqual(self.record(pair, repaired=FAILS), FAILED)
        self.assertIn("failed", evidence_problem(pair))

    def test_any_edit_makes_evidence_stale(self):
        pair = self.load()
        for name in ("faulty.cu", "repaired.cu", "proof.json", "../Proof.h"):
            self.record(pair)
            self.assertIsNone(evidence_problem(pair))
            with (self.folder / name).open("a") as file:
                file.write("\n")
            self.assertIn("no evidence", evidence_problem(pair))

    def test_crlf_checkout_is_current(self):
        pair = self.load()
        self.record(pair)
        pair.source("faulty").write_bytes(b'#include "../Proof.h"\r\n')
        self.assertIsNone(evidence_problem(pair))

    def test_page_follows_evidence(self):
        pair = self.load()
        self.record(pair)
        page_path(pair).write_text(updated_page(pair))
        self.assertIn("Sum is 1, not 2", page_path(pair).read_text())
        self.assertIsNone(page_problem(pair))
        self.record(pair, replace(ONE_GPU, driver="590.0"))
        self.assertIsNotNone(page_problem(pair))

    def test_skip_is_no_proof(self):
        pair = self.load(needs=["no-pageable-access"])
        machine = replace(ONE_GPU, pageable_access=True)
        self.assertEqual(self.record(pair, machine), NOT_RUN)
        self.assertIsNotNone(evidence_problem(pair))

    def test_one_gpu_checks_the_premise_and_erases_no_proof(self):
        pair = self.load(needs=["two-gpus"], premise="it holds")
        self.assertEqual(self.record(pair), NOT_RUN)
        self.assertIn("has not been run:** it needs two GPUs", updated_page(pair))
        self.assertEqual(self.record(pair, premise=FAILS), FAILED)
        self.assertEqual(self.record(pair, replace(ONE_GPU, gpus=2)), PROVED)
        self.record(pair)
        self.assertNotIn("not been run", updated_page(pair))

    def test_bad_statements_name_their_file(self):
        for statement in (
            {"fails": {}},
            {"fails": {"crash": "x"}},
            {"fails": {"report": "x"}},
            {"needs": ["luck"]},
            {"library": ["cublas"]},
        ):
            with self.assertRaisesRegex(ProofError, "cuda-x/proof.json"):
                self.load(**statement)
