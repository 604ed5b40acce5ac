# RUN: %python %s
"""Findings as the text in the editor changes."""

import unittest

from scratch import CLEAN, FAULTY, RULE, TABLE, fault, function
from served import CLEAR, MAIN, NOTICE, PAST, Served, brief, marked, position


class Findings(Served):
    def test_open_change_save_and_close(self):
        file = self.write("a.cu", CLEAN)
        client = self.serve()
        client.open(file, FAULTY)
        [found] = client.diagnostics(file)
        self.assertEqual((found["code"], found["source"]), (RULE, "cuda-lint"))
        self.assertEqual(marked(FAULTY, found["range"]), "Table")
        note = found["relatedInformation"][0]
        self.assertEqual(note["message"], "'Table' is declared here")
        self.assertEqual(note["location"]["range"]["start"], position(TABLE, "int "))
        # The cache that the server fills must not pass for the disk.
        self.lint(".")

        client.change(file, CLEAN)
        self.assertEqual(self.now(file), [])
        client.change(file, "\n" + FAULTY)
        self.write("a.cu", "\n" + FAULTY)
        client.notify("didSave", file)
        self.assertEqual(self.now(file), [(RULE, 4)])
        client.change(file, CLEAN)
        self.assertEqual(self.now(file), [])
        client.notify("didClose", file)
        del client.versions[file]
        self.assertEqual(self.now(file), [(RULE, 4)])

    def test_an_edit_affects_other_files(self):
        main, clear = self.write("main.cpp", MAIN), self.write("clear.cu", CLEAR)
        other = self.write("other/b.cu", FAULTY + "int main() {}\n")
        client = self.serve()
        client.open(main)
        client.open(clear)
        self.assertEqual(self.now(clear), [])
        client.change(main, MAIN.replace("data, 100)", "data, 128)"))
        [found] = self.expect(clear, (PAST, 2))
        notes = {note["location"]["uri"] for note in found["relatedInformation"]}
        self.assertIn(main.as_uri(), notes)
        self.assertEqual(self.now(other), [(RULE, 3)])
        client.change(main, MAIN)
        self.expect(clear)

    def test_an_edit_links_another_file(self):
        main = self.write("main.cpp", MAIN.replace("clear(data, 100);", ""))
        clear = self.write("clear.cu", CLEAR)
        client = self.serve()
        client.open(main)
        client.change(main, MAIN.replace("data, 100)", "data, 128)"))
        self.expect(clear, (PAST, 2))

    def test_headers(self):
        header = self.write("clear.cuh", "inline " + CLEAR)
        self.write("a.cu", '#include "clear.cuh"\n' + MAIN)
        client = self.serve()
        client.open(header)
        self.assertEqual(self.now(header), [])
        client.change(header, "\ninline " + CLEAR.replace("n * ", "2 * n * "))
        self.assertEqual(self.now(header), [(PAST, 3)])

    def test_a_new_include_gets_its_folder(self):
        file = self.write("src/a.cu", "int x;\n")
        self.write("include/table.h", TABLE)
        client = self.serve()
        client.open(file)
        client.change(file, '#include "table.h"\n' + function("upload", fault()))
        self.expect(file, (RULE, 3))

    def test_a_half_typed_file_keeps_its_findings(self):
        file = self.write("a.cu", FAULTY)
        other = self.write("b.cu", CLEAN)
        client = self.serve()
        client.open(file)
        client.open(other)
        self.assertEqual(self.now(file), [(RULE, 3)])
        half = FAULTY.replace("{\n", "{\n  if (Host[\n\n")
        client.change(file, half)
        found, notice = client.diagnostics(file)
        self.assertEqual(brief([found]), [(RULE, 5)])
        self.assertEqual(marked(half, found["range"]), "Table")
        self.assertIn("from before this edit: expected", notice["message"])

        client.change(other, FAULTY)
        self.assertEqual(self.now(other), [(RULE, 3)])
        client.change(file, "\n" + half)
        self.assertEqual(self.now(file)[0], (RULE, 6))
        client.change(file, CLEAN)
        self.assertEqual(self.now(file), [])

    def test_a_saved_error_is_shown_as_on_the_command_line(self):
        file = self.write("a.cu", FAULTY)
        client = self.serve()
        client.open(file)
        broken = FAULTY.replace("{\n", "{ oops;\n")
        client.change(file, broken)
        self.assertEqual(self.now(file), [(RULE, 3), (NOTICE, 2)])
        self.write("a.cu", broken)
        client.notify("didSave", file)
        [notice] = self.expect(file, (NOTICE, 2))
        self.assertIn("not fully analysed: use of undeclared", notice["message"])

    def test_a_rename_in_a_header_and_then_in_its_user(self):
        header = self.write("table.h", TABLE)
        text = '#include "table.h"\n' + function("upload", fault())
        file = self.write("a.cu", text)
        client = self.serve()
        client.open(header)
        client.open(file)
        client.change(header, TABLE.replace("Table", "Row"))
        self.assertIn("a.cu:3:", client.diagnostics(header)[0]["message"])
        client.change(file, text.replace("Table", "Row"))
        [found] = client.diagnostics(file)
        self.assertIn("'Row'", found["message"])
        self.expect(header)

    def test_positions(self):
        line = TABLE + function("upload", "/* é日😀 */\t" + fault())
        texts = {
            "lf": line,
            "crlf": line.replace("\n", "\r\n"),
            "cr": line.replace("\n", "\r"),
            "mark": "\ufeff" + line.replace("\n", " "),
            "long": line.replace("é", "é" * 900),
        }
        files = {self.write(f"dé 😀#%/{n}.cu", text): text for n, text in texts.items()}
        client = self.serve()
        for file, text in files.items():
            with self.subTest(file.name):
                # An editor does not show the byte order mark.
                shown = text.removeprefix("\ufeff")
                [closed] = client.diagnostics(file)
                self.assertEqual(marked(shown, closed["range"]), "Table")
                for each in (shown, text):
                    client.open(file, each)
                    [found] = client.diagnostics(file)
                    self.assertEqual(marked(each, found["range"]), "Table")
                at = position(text, "😀 */")
                client.change(file, "/*𐐀*/", range={"start": at, "end": at})
                [found] = client.diagnostics(file)
                text = text.replace("😀 */", "😀 *//*𐐀*/")
                self.assertEqual(marked(text, found["range"]), "Table")

    def test_unanalysed_code_is_not_clean(self):
        excluded = self.write("vendor/a.cu", FAULTY)
        plain = self.write("plain.cpp", "int f() { return 0; }\n")
        missing = self.write("b.cu", '#include "missing.h"\n')
        new = self.root / "new.cu"
        client = self.serve("--exclude=vendor")
        self.assertIn("'missing.h'", self.expect(missing, (NOTICE, 1))[0]["message"])
        client.open(excluded)
        self.assertIn("excluded", client.diagnostics(excluded)[0]["message"])
        client.open(plain)
        self.assertEqual(self.now(plain), [])
        client.open(new, FAULTY)
        self.assertIn("never been saved", client.diagnostics(new)[0]["message"])
        self.write("new.cu", FAULTY)
        client.notify("didSave", new)
        self.expect(new, (RULE, 3))

    def test_no_workspace(self):
        file = self.write("a.cu", FAULTY)
        unopened = self.write("b.cu", FAULTY)
        client = self.start()
        client.initialize(None)
        client.open(file)
        self.assertEqual(self.now(file), [(RULE, 3)])
        self.assertNotIn(unopened.as_uri(), client.published)

    def test_a_workspace_behind_a_link(self):
        self.write("a.cu", FAULTY)
        link = self.outside / "link"
        link.symlink_to(self.root)
        client = self.start()
        client.initialize(link)
        self.assertEqual(self.now(link / "a.cu"), [(RULE, 3)])
        client.open(link / "a.cu", CLEAN)
        self.assertEqual(self.now(link / "a.cu"), [])


unittest.main()
