"""Run from this folder with CUDA_LINT naming the built program."""

import contextlib
import io
import json
import os
import random
import tempfile
import unittest
from pathlib import Path

import recall
import survey
from findings import DEFAULT_PROGRAM, read_findings
from mutations import OPERATORS, find_mutations
from syntax import Source

PROGRAM = os.environ.get("CUDA_LINT", str(DEFAULT_PROGRAM))
CLEAN = """\
#define CHECK(x) (void)(x)
__global__ void flip(float *d) {
  __shared__ float tile[64];
  tile[threadIdx.x] = d[threadIdx.x];
  __syncthreads();
  d[threadIdx.x] = tile[63 - threadIdx.x];
}
int main() {
  float h[64] = {}, *d; // caf\xe9: cudaFree(h);
  CHECK(cudaMalloc((void **)&d,
                   64 * sizeof(float)));
  cudaMemcpy(d, h, 64 * sizeof(float), cudaMemcpyHostToDevice);
  flip<<<1, 64>>>(d);
#if 0
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
#endif
  if (cudaFree(d))
    return 1;
}
"""


def planted(kind, text=CLEAN):
    return [m.apply(text) for m in find_mutations(Source(text)) if m.kind == kind]


class SyntaxTest(unittest.TestCase):
    def test_arguments_are_split_at_the_top_level_only(self):
        source = Source(
            "void f() { k<T, 2><<<dim3(1, 2), b>>>(g(a, b), /*,*/ ',', c); }"
        )
        (launch,) = source.launches(source.functions[0].body)
        self.assertEqual(launch.name.text, "k")
        self.assertEqual([a.text for a in launch.config], ["dim3(1, 2)", "b"])
        self.assertEqual([a.text for a in launch.args], ["g(a, b)", "", "c"])

    def test_methods_count_and_blocks_do_not(self):
        source = Source("struct S { int f() const { if (x) { } } }; void g() { }")
        heads = [f.head.text for f in source.functions]
        self.assertEqual(heads, ["int f() const", "void g()"])


class MutationTest(unittest.TestCase):
    def test_edits(self):
        self.assertIn("flip<<<1, 64>>>(h)", planted("host-pointer-to-kernel")[0])
        self.assertIn("(d, h, 64 , cudaMemcpy", planted("drop-sizeof")[1])
        self.assertNotIn("__syncthreads", planted("drop-barrier")[0])
        self.assertNotIn("cudaMalloc", planted("drop-allocation")[0])

    def test_edits_of_graphs_clusters_and_tensors(self):
        text = """void f() {
  cudaGraphAddKernelNode(&node, graph, before, 1, &params);
  cluster.sync();
  auto sum = at::zeros_like(x);
  atomicAdd<<<1, 2, 0, getCurrentCUDAStream()>>>(sum);
}"""
        self.assertIn("before, 0, &params", planted("drop-dependencies", text)[0])
        self.assertNotIn("sync", planted("drop-cluster-sync", text)[0])
        self.assertIn("at::empty_like(x)", planted("leave-tensor-unset", text)[0])
        self.assertIn("<<<1, 2, 0, 0>>>", planted("use-default-stream", text)[0])

    def test_comments_and_conditions_are_left_alone(self):
        self.assertEqual(len(planted("swap-release")), 1)
        self.assertEqual(planted("release-twice"), [])

    def test_lines_keep_their_numbers_in_any_text(self):
        chance = random.Random(1)
        for _ in range(200):
            cut = chance.randrange(len(CLEAN))
            text = CLEAN[:cut] + CLEAN[cut + chance.randrange(9) :]
            text = text.replace("\n", chance.choice(["\n", "\r\n"]))
            for mutation in find_mutations(Source(text)):
                self.assertNotEqual(mutation.apply(text), text)
                self.assertEqual(mutation.apply(text).count("\n"), text.count("\n"))

    def test_every_family_of_default_rules_has_a_defect(self):
        rules = Path(__file__).parents[1] / "checks/rules"
        families = {folder.parent.name for folder in rules.glob("*/*.cpp")}
        self.assertEqual(families - {name for name, _ in OPERATORS}, {"status"})


class FindingsTest(unittest.TestCase):
    def test_notes_belong_to_the_finding_before_them(self):
        (found,) = read_findings(
            "/r/a b.cu:3:1: warning: bad [cuda-x]\n    3 | f();\n"
            "a.h:1:1: note: here\nb.cu:1:1: error: no rule\nb.cu:2:1: note: other\n",
            Path("/r"),
        )
        self.assertEqual((found.file, found.rule), ("a b.cu", "cuda-x"))
        self.assertEqual(found.notes, [("a.h", 1)])


class WithTheLinterTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.saved = self.folder / "run.json"
        self.file = self.folder / "one project/main.cu"
        self.file.parent.mkdir()
        self.file.write_text(CLEAN, encoding="latin-1")

    def run_tool(self, tool, *arguments):
        output = io.StringIO()
        with contextlib.redirect_stdout(output):
            status = tool.main([*map(str, arguments), "--program", PROGRAM])
        return status, output.getvalue()

    def test_survey_shows_new_findings_and_not_moved_ones(self):
        faulty = planted("swap-direction")[0]
        again = (survey, self.folder, "--against", self.saved, "--save", self.saved)
        self.run_tool(survey, self.folder, "--save", self.saved)
        for text, status, shown in (
            (faulty, 1, "+ one project/main.cu:12: "),
            ("\n" + faulty, 0, "1 cuda-wrong-copy-direction"),
            (CLEAN, 1, "- one project/main.cu:13: "),
            (CLEAN + "#error\n", 1, "no longer analysed in full"),
        ):
            self.file.write_text(text, encoding="latin-1")
            result = self.run_tool(*again)
            self.assertEqual(result[0], status)
            self.assertIn(shown, result[1])

    def test_survey_refuses_another_format(self):
        self.saved.write_text('{"format": 2, "checkouts": {}}')
        with self.assertRaisesRegex(ValueError, "not a survey"):
            self.run_tool(survey, self.folder, "--against", self.saved)

    def test_recall_counts_compiled_code_and_keeps_the_checkout(self):
        _, table = self.run_tool(
            recall, self.file.parent, "--families", "space", "--save", self.saved
        )
        outcomes = {
            t["place"]: t["outcome"] for t in json.loads(self.saved.read_text())
        }
        self.assertEqual(outcomes["one project/main.cu:12"], "found")
        self.assertEqual(outcomes["one project/main.cu:15"], "inactive code")
        self.assertRegex(table, r"all +2 of +2")
        self.assertEqual(self.file.read_text(encoding="latin-1"), CLEAN)


if __name__ == "__main__":
    unittest.main()
