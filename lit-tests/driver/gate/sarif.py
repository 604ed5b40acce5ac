# RUN: %python %s
import json
import re
import struct
import unittest

from scratch import TABLE, Scratch, fault, function


def line_hashes(content):
    """primaryLocationLineHash for each line, worked out apart from the program."""
    text = re.sub(r"\r\n?", "\n", content.decode(errors="replace"))
    text = re.sub(r"[ \t]", "", text) + "\uffff"
    units = [unit for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le"))]
    seen = []
    for start in range(len(units)):
        if start == 0 or units[start - 1] == ord("\n"):
            window = enumerate(units[start : start + 100])
            seen.append(sum(unit * 37 ** (99 - i) for i, unit in window) % 2**64)
            yield f"{seen[-1]:x}:{seen.count(seen[-1])}"


class Sarif(Scratch):
    def sarif(self, *words):
        done = self.lint("--format=sarif", *words, status=1)
        return json.loads(done.stdout)["runs"][0]

    def test_line_hashes_are_those_of_github(self):
        # What the upload-sarif action gives for these two texts.
        self.assertEqual(list(line_hashes(b"")), ["c129715d7a2bc9a3:1"])
        self.assertEqual(next(line_hashes(b" a\nb\n  \t\tc\n d")), "271789c17abda88f:1")

        body = function("upload", *[fault() + " // é😀@"] * 5)
        text = "\ufeff" + TABLE.strip() + f" void f(int *Host) {{ {fault()} }}\n" + body
        content = text.replace("\n", "\r\n").encode().replace(b"@", b"\xe9\xf0\x9f")
        source = self.write("a.cu", content)
        self.lint(".", "--shard=1/1", "--format=json", "-o", "1.json")
        results = self.sarif(".")["results"]
        expected = list(line_hashes(content))
        self.assertEqual(
            [
                each["partialFingerprints"]["primaryLocationLineHash"]
                for each in results
            ],
            expected[:1] + expected[2:7],
        )
        self.assertTrue(expected[3].endswith(":2"))
        source.unlink()
        self.assertEqual(self.sarif("--merge", "1.json")["results"], results)

    def test_comment_has_a_line_hash_too(self):
        source = self.write("a.cu", TABLE + "// NOLINTBEGIN(cuda-*)\n")
        (result,) = self.sarif(".", "--report-unused-nolint")["results"]
        self.assertEqual(
            result["partialFingerprints"]["primaryLocationLineHash"],
            list(line_hashes(source.read_bytes()))[1],
        )

    def test_help_has_no_relative_link(self):
        self.write("a.cu", TABLE + function("upload", fault()))
        for rule in self.sarif(".", "--checks=cuda-*")["tool"]["driver"]["rules"]:
            page = self.lint("--explain", rule["id"]).stdout
            plain = re.sub(
                r"\[([^\[\]]*)\]\((?!http)\S*\.(md|cu)[#\w-]*\)", r"\1", page
            )
            self.assertEqual(rule["help"], {"markdown": plain, "text": plain})
            self.assertNotIn("](", rule["fullDescription"]["text"])


unittest.main()
