# RUN: %python %s
import unittest

from scratch import CLEAN, FAULTY, Scratch, function


def as_saved_on_windows(text):
    return b"\xef\xbb\xbf// caf\xe9\r\n" + text.replace("\n", "\r\n").encode()


class Fix(Scratch):
    def test_keeps_all_else_and_changes_nothing_twice(self):
        file = self.write("real/a b.cu", as_saved_on_windows(FAULTY))
        file.chmod(0o750)
        link = self.root / "link.cu"
        link.symlink_to(file)
        done = self.lint("link.cu", "--fix", status=1)
        self.assertIn("0 findings left", done.stderr)
        self.assertEqual(file.read_bytes(), as_saved_on_windows(CLEAN))
        self.assertEqual(file.stat().st_mode & 0o777, 0o750)
        self.assertTrue(link.is_symlink())
        self.assertEqual(list(file.parent.iterdir()), [file])
        before = file.stat()
        self.lint("link.cu", "--fix")
        self.assertEqual(file.stat().st_ino, before.st_ino)

    def test_shared_header_once(self):
        self.write("shared.cuh", FAULTY.replace("void", "inline void"))
        for name in "ab":
            call = function(name, "upload(Host, Other);")
            self.write(f"{name}.cu", '#include "shared.cuh"\n' + call)
        self.assertEqual(self.places(".", "--fix"), ["shared.cuh:3"])
        self.assertEqual(self.read("shared.cuh"), CLEAN.replace("void", "inline void"))

    def test_patch_does_what_fix_does(self):
        for before, after in (
            (as_saved_on_windows(FAULTY), as_saved_on_windows(CLEAN)),
            (FAULTY.strip().encode(), CLEAN.strip().encode()),
        ):
            file = self.write("sub dir/a.cu", before)
            self.commit()
            self.lint(".", "--fix-diff", "-o", "../patch", status=1)
            self.assertEqual(file.read_bytes(), before)
            self.git("apply", "../patch")
            self.assertEqual(file.read_bytes(), after)


unittest.main()
