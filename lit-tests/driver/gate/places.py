# RUN: %python %s
"""Where a finding lies, among macros, line ends and enclosing functions."""

import re
import unittest

from scratch import FINDING, TABLE, Scratch, fault, function

MACROS = f"""#define CHECK(call) \\
  do {{ (void)(call); }} while (0) /* argument */
#define COPY() \\
  {fault()[:-1]} /* inner */
#define UPLOAD() COPY() /* outer */
"""


class Places(Scratch):
    def lines(self, status=1):
        """The lines that the program reports, which the plugin must agree with."""
        lines = self.places(".", status=status)
        self.write(".cuda-lint.yaml", "Version: 1\n")
        found = FINDING.findall(self.tidy("a.cu"))
        self.assertEqual([f"a.cu:{line}" for _, line, _ in found], lines)
        return lines

    def test_macros_that_write_the_code_are_named(self):
        self.write("a.cu", MACROS + TABLE + function("f", "CHECK(UPLOAD());"))
        for output in (self.lint(".", status=1).stdout, self.tidy("a.cu")):
            notes = re.findall(r"a.cu:(\d):.*expanded from macro '(\w+)'", output)
            self.assertEqual(notes, [("5", "UPLOAD"), ("4", "COPY")])

    def test_comment_anywhere_on_the_trail(self):
        body = function("f", "CHECK( /* use */", "UPLOAD());")
        self.write("a.cu", MACROS + TABLE + body)
        self.assertEqual(self.lines(), ["a.cu:9"])
        for mark in ("argument", "inner", "outer", "use"):
            with self.subTest(mark):
                text = (MACROS + TABLE + body).replace(f"* {mark} *", "* NOLINT *")
                self.write("a.cu", text)
                self.assertEqual(self.lines(status=0), [])

    def test_line_ends_and_byte_order_mark(self):
        text = TABLE.strip() + function("f", fault()).replace("\n", "", 1)
        column = text.index("(Table") + 2
        for end in ("\n", "\r\n", "\r"):
            self.write("a.cu", "\ufeff" + text + end + function("g", fault()))
            found = self.report(".")["findings"]
            places = [(each["line"], each["column"]) for each in found]
            self.assertEqual(places, [(1, column), (5, 14)])

    def test_name_of_the_enclosing_function(self):
        self.write(
            "a.cu",
            f"""{TABLE}int *Host;
#define TEST(name) void test_##name()
TEST(one) {{ {fault()} }}
namespace n {{ template <class T> struct Box {{
  Box() {{ {fault()} }}
  void fill() {{ [] {{ {fault()} }}(); }}
}}; }}
void use() {{ n::Box<int>().fill(); }}
""",
        )
        names = [each["function"] for each in self.report(".")["findings"]]
        self.assertEqual(names, ["test_one", "Box", "Box::fill"])


unittest.main()
