# RUN: %python %s
"""Code actions and hovers."""

import unittest

from scratch import CLEAN, FAULTY, RULE, TABLE, fault, function
from served import CLEAR, MAIN, Served, applied, marked, position


class Actions(Served):
    def opened(self, text, name="a.cu"):
        self.file, self.text = self.write(name, text), text
        self.serve().open(self.file)
        self.client.diagnostics(self.file)

    def actions(self, line, **context):
        at = {"line": line - 1, "character": 0}
        params = {
            "textDocument": {"uri": self.file.as_uri()},
            "range": {"start": at, "end": at},
            "context": {"diagnostics": [], **context},
        }
        return self.client.request("textDocument/codeAction", params)["result"]

    def after(self, action):
        """The text with the action applied, which must leave no finding."""
        text = applied(self.text, self.file, action)
        self.client.change(self.file, text)
        self.assertEqual(self.now(self.file), [])
        return text

    def hover(self, before):
        params = {
            "textDocument": {"uri": self.file.as_uri()},
            "position": position(self.text, before),
        }
        return self.client.request("textDocument/hover", params)["result"]

    def says(self, before):
        return self.hover(before)["contents"]["value"]

    def test_fix_and_silence_unsaved_text(self):
        def dressed(text):
            return "// é\r\n" + text.replace("  ", "/*😀*/").replace("\n", "\r\n")

        self.opened(CLEAN)
        self.text = dressed(FAULTY)
        self.client.change(self.file, self.text)
        [found] = self.client.diagnostics(self.file)
        self.assertEqual(self.actions(3), [])
        self.assertEqual(self.actions(4, only=["refactor"]), [])
        fix, silence = self.actions(4, only=["quickfix"])
        self.assertEqual((fix["title"], fix["diagnostics"]), (f"Fix {RULE}", [found]))
        self.assertIn("/*😀*/cudaMemcpyToSymbol(Table, Host, 16", self.after(fix))
        self.assertIn(f"; // NOLINT({RULE})\r\n", self.after(silence))

    def test_unsafe_fix_says_so(self):
        test = "cudaMalloc(p, 4) == CUBLAS_STATUS_ALLOC_FAILED"
        self.opened(
            f"#include <cublas_v2.h>\nbool f(void **p) {{\n  return {test};\n}}"
        )
        fix, _ = self.actions(3)
        self.assertEqual(fix["title"], "Fix cuda-wrong-status-constant (unsafe)")
        self.assertFalse(fix.get("isPreferred"))
        self.assertIn("== cudaErrorMemoryAllocation", self.after(fix))

    def test_silence_keeps_the_code_whole(self):
        self.opened(CLEAN)
        for line, wanted in [
            (fault() + " // NOLINT(misc-*)", f"// NOLINT({RULE}, misc-*)\n"),
            (fault() + " \\\n", f"(/* NOLINT({RULE}) */ Table"),
            (fault() + ' auto s = R"(\n)";', 'R"(\n)";'),
        ]:
            self.text = TABLE + function("upload", line)
            self.client.change(self.file, self.text)
            self.assertEqual(self.now(self.file), [(RULE, 3)])
            self.assertIn(wanted, self.after(self.actions(3)[-1]))

    def test_a_group_is_one_diagnostic(self):
        uses = ["cudaMemset(Other, 0, 4);", "cudaMemset(Other, 1, 4);"]
        self.opened(CLEAN)
        self.text = function("f", "cudaMalloc(&Other, 4), cudaFree(Other);", *uses)
        self.client.change(self.file, self.text)
        [found] = self.client.diagnostics(self.file)
        other = found["relatedInformation"][-1]
        self.assertTrue(other["message"].startswith("same cause: "))
        self.assertEqual(other["location"]["range"]["start"]["line"], 3)
        silence = self.actions(3)[-1]
        self.assertEqual(silence["title"], "Silence cuda-use-after-free on 2 lines")
        self.assertEqual(self.after(silence).count("NOLINT"), 2)

    def test_a_half_typed_file_gets_no_fix(self):
        self.opened(FAULTY)
        self.client.change(self.file, "int (\n" + FAULTY)
        self.client.diagnostics(self.file)
        titles = [each["title"] for each in self.actions(4)]
        self.assertEqual(titles, [f"Silence {RULE} on this line"])

    def test_hover_on_a_finding(self):
        self.opened(FAULTY)
        page = self.says("cudaMemcpy(Ta")
        self.assertTrue(page.startswith(f"# {RULE}\n"))
        self.assertIn("## Use instead", page)
        self.assertNotIn("](../", page)

    def test_hover_on_a_pointer_from_another_file(self):
        main = self.write("main.cpp", MAIN)
        self.opened(CLEAR, "clear.cu")
        self.assertEqual(marked(CLEAR, self.hover("cudaMemset(d")["range"]), "data")
        said = self.says("cudaMemset(")
        self.assertIn("'data' points 0 bytes into device memory of 400 bytes", said)
        self.assertIn(f"[main.cpp:5]({main.as_uri()}#L5)", said)
        self.client.open(main, MAIN.replace("100 * ", "200 * "))
        self.assertIn("of 800 bytes", self.says("cudaMemset("))
        for nothing in ("data, 0, ", "data,", "  cudaMem"):
            self.assertIsNone(self.hover(nothing))

    def test_hover_on_other_pointers(self):
        self.opened("""#define CHECK(call) (void)(call)
struct Image { float *my_rows; };
__global__ void k(float *out) {
  __shared__ float tile[32];
  tile[threadIdx.x] = 1;
  out[threadIdx.x] = tile[threadIdx.x];
}
int main() {
  Image a;
  CHECK(cudaMallocManaged(&a.my_rows, 256));
  float *half = a.my_rows + 32;
  k<<<1, 32>>>(
      half);
  CHECK(cudaFree(a.my_rows));
}
""")
        for before, wanted in [
            ("= t", "'tile' points 0 bytes into shared memory of 128 bytes"),
            ("  ou", "'out' points 128 bytes into managed memory of 256 bytes"),
            ("float *o", "'out' points 128 bytes into managed"),
            ("*ha", "'half' points 128 bytes into managed"),
            ("      h", "'half' points 128 bytes into managed"),
            ("= a.my", "'a.my\\_rows' points 0 bytes into managed"),
            ("cudaFree(a.", "'a.my\\_rows' points 0 bytes into managed"),
        ]:
            with self.subTest(before):
                self.assertIn(wanted, self.says(before))


unittest.main()
