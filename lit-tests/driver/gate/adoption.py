# RUN: %python %s
"""A team turns the gate on for an old codebase."""

import json
import shutil
import unittest

from scratch import CLEAN, FAULTY, FORMATS, RULE, TABLE, Scratch, fault, function

GATE = [".", "--baseline=known.json"]


class Adoption(Scratch):
    def test_from_baseline_to_fix(self):
        self.write("old.cu", TABLE + function("a", fault()) + function("b", fault()))
        self.commit()
        self.lint(".", status=1)
        self.lint(".", "--write-baseline", "known.json")
        self.assertEqual(self.lint(*GATE).stdout, "")

        reflowed = "if (Host) {\n cudaMemcpy( Table,\n Host, /* all */ 16,\n"
        reflowed += " cudaMemcpyHostToDevice ); }"
        moved = "\n\n" + TABLE + function("b", reflowed) + function("a", fault())
        self.write("old.cu", moved)
        self.assertNotIn("stale", self.lint(*GATE).stderr)
        self.commit()

        self.write("fresh.cu", FAULTY)
        for name in FORMATS:
            with self.subTest(name):
                self.lint(*GATE, f"--format={name}", "-o", "../out", status=1)
                report = self.read("../out")
                self.assertIn("fresh.cu", report)
                self.assertIn(RULE, report)
                self.assertEqual(self.findings_in(name, report), 1)

        self.lint(*GATE, "--fix", status=1)
        self.assertEqual(self.read("fresh.cu"), CLEAN)
        self.assertEqual(self.read("old.cu"), moved)
        self.lint(*GATE)

    @staticmethod
    def findings_in(name, report):
        return report.count(
            {
                "text": f"[{RULE}]",
                "json": '"rule":',
                "sarif": '"ruleId":',
                "github": "title=",
                "gitlab": '"check_name":',
                "junit": "<failure",
                "html": "<article",
            }[name]
        )

    def adopt(self):
        self.write("a.cu", FAULTY)
        self.commit()
        self.lint(".", "--write-baseline=known.json")

    def test_second_copy_is_new(self):
        self.adopt()
        self.write("a.cu", TABLE + function("first", fault()) + FAULTY[len(TABLE) :])
        self.assertEqual(self.places(*GATE), ["a.cu:3"])
        self.write("a.cu", TABLE + function("upload", fault(), fault()))
        self.assertEqual(self.places(*GATE), ["a.cu:4"])

    def test_other_fault_in_place_of_old_is_new(self):
        self.adopt()
        self.write("a.cu", TABLE + function("upload", fault("Other")))
        self.assertEqual(self.places(*GATE), ["a.cu:3"])

    def test_other_checkout_folder_and_file_name(self):
        self.adopt()
        copy = shutil.copytree(self.root, self.outside / "other place")
        self.lint(copy, f"--baseline={copy}/known.json", cwd="/")
        self.git("mv", "a.cu", "b.cu")
        self.lint(*GATE)

    def test_stale_entries(self):
        self.write("b.cu", TABLE + function("other", fault("Other")))
        self.adopt()
        self.write("a.cu", CLEAN)
        self.assertIn("stale", self.lint(*GATE).stderr)
        # An entry is stale only if its file was analysed with its rule on.
        before = self.read("known.json")
        self.lint("b.cu", "--baseline=known.json", "--prune-baseline")
        self.lint(*GATE, f"--checks=-{RULE}", "--prune-baseline")
        self.assertEqual(self.read("known.json"), before)
        self.lint(*GATE, "--prune-baseline")
        entries = json.loads(self.read("known.json"))["entries"]
        self.assertEqual([entry["file"] for entry in entries], ["b.cu"])

    def test_version_one_stays_readable(self):
        self.write("a.cu", FAULTY)
        entry = {
            "file": "a.cu",
            "rule": RULE,
            "function": "upload",
            "code": fault()[:-1],
        }
        text = json.dumps({"version": 1, "entries": [entry]}, indent=1)
        self.write("known.json", "\ufeff" + text.replace("\n", "\r\n"))
        self.lint(*GATE)

    def test_damaged_baseline(self):
        self.adopt()
        whole = self.read("known.json")
        for text in ("", "{}", "[]", whole[:-9], whole.replace("code", "kode")):
            self.write("known.json", text)
            self.refused("is damaged", *GATE)
        self.write("known.json", whole.replace('"version": 1', '"version": 2'))
        self.refused("has version 2", *GATE)
        self.write("known.json", whole.encode("utf-16"))
        self.refused("UTF-16", *GATE)
        self.refused("cannot read", ".", "--baseline=absent.json")

    def test_unread_file_does_not_shrink_the_baseline(self):
        self.adopt()
        before = self.read("known.json")
        self.write("a.cu", '#include "absent.h"\n' + CLEAN)
        self.lint(".", "--write-baseline=known.json", status=2)
        self.lint(*GATE, "--prune-baseline", "--allow-partial")
        self.assertEqual(self.read("known.json"), before)


unittest.main()
