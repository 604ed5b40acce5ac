# RUN: %python %s
import unittest

from scratch import CLEAN, FAULTY, TABLE, Scratch, fault, function

DIFF = [".", "--diff=main"]


class Diff(Scratch):
    def branch(self):
        self.commit()
        self.git("checkout", "-q", "-b", "topic")

    def test_only_changed_lines_since_the_merge_base(self):
        name = 'dé "x".cu'
        self.write(name, FAULTY)
        self.branch()
        self.git("checkout", "-q", "main")
        self.write(name, CLEAN)
        self.commit()
        self.git("checkout", "-q", "topic")
        self.git("config", "diff.noprefix", "true")
        self.git("config", "color.ui", "always")
        self.lint(*DIFF)
        decoy = "/*\n++ b/other.cu\n*/\n"
        self.write(name, decoy + FAULTY + function("more", fault("Other")))
        self.write("untracked.cu", FAULTY)
        self.assertEqual(self.places(*DIFF), [f"{name}:9", "untracked.cu:3"])

    def test_rename_is_no_change(self):
        self.write("a.cu", FAULTY)
        self.branch()
        self.git("mv", "a.cu", "b.cu")
        self.lint(*DIFF)

    def test_changed_header_reaches_its_users_through_a_note(self):
        self.write("table.h", "extern int *Table;\n")
        self.write("a.cu", '#include "table.h"\n' + function("upload", fault()))
        self.branch()
        self.write("table.h", TABLE)
        self.assertEqual(self.places(*DIFF), ["a.cu:3"])

    def test_any_line_of_the_statement_counts(self):
        text = FAULTY.replace("16, ", "\n16,\n")
        self.write("a.cu", text)
        self.branch()
        self.write("a.cu", text.replace("16", "8"))
        self.assertEqual(self.places(*DIFF), ["a.cu:3"])

    def test_refusals(self):
        self.write("a.cu", FAULTY)
        self.refused("needs a git repository", *DIFF)
        self.branch()
        self.refused("'absent'", ".", "--diff=absent")
        self.refused("'--all'", ".", "--diff=--all")
        self.write("a.cu", CLEAN)
        self.commit()
        clone = ["clone", "-q", "--depth=1", "--no-single-branch"]
        self.git(*clone, self.root.as_uri(), "../shallow")
        self.refused("git fetch --unshallow", "../shallow", "--diff=origin/main")


unittest.main()
