# RUN: %python %s
import json
import unittest
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree

from scratch import CLEAN, FAULTY, FORMATS, RULE, Scratch, fault

NAME = "src/<b>é&, a:%41'.cu"
COMMENT = '/* é </pre><img src=x> ]]> "\x1b[2J */ '


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


class Formats(Scratch):
    def setUp(self):
        super().setUp()
        self.write(NAME, FAULTY.replace(fault(), COMMENT + fault()))
        self.write("src/partial.cu", '#include "absent.h"\n' + CLEAN)
        self.commit()

    def output(self, name):
        folder = self.root / "src"
        return self.lint(".", f"--format={name}", status=2, cwd=folder).stdout

    def test_text(self):
        lines = self.output("text").splitlines()
        self.assertRegex(lines[0], rf"^<b>é&, a:%41'.cu:3:\d+: warning: .* \[{RULE}]$")
        self.assertIn("<U+001B>[2J", lines[1])
        self.assertEqual(lines[2].index("^~~~~"), lines[1].index("Table"))

    def test_json(self):
        report = json.loads(self.output("json"))
        self.assertEqual(report["version"], 1)
        statuses = {file["path"]: file["status"] for file in report["files"]}
        self.assertEqual(statuses, {NAME[4:]: "analysed", "partial.cu": "partial"})
        (finding,) = report["findings"]
        self.assertEqual((finding["rule"], finding["line"]), (RULE, 3))
        self.assertTrue(finding["notes"])
        text = (self.root / NAME).read_bytes()
        self.assertEqual(text.split(b"\n")[2][finding["column"] - 1 :][:5], b"Table")
        for edit in sorted(finding["fixes"], key=lambda edit: -edit["offset"]):
            head, tail = text[: edit["offset"]], text[edit["offset"] + edit["length"] :]
            text = head + edit["replacement"].encode() + tail
        self.assertEqual(text.decode().replace(COMMENT, ""), CLEAN)

    def test_sarif(self):
        (run,) = json.loads(self.output("sarif"))["runs"]
        (result,) = run["results"]
        rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
        self.assertEqual(rule["id"], RULE)
        self.assertIn("## Proof", rule["help"]["markdown"])
        place = result["locations"][0]["physicalLocation"]
        self.assertRegex(place["artifactLocation"]["uri"], r"^[\w/.%]+$")
        self.assertEqual(unquote(place["artifactLocation"]["uri"]), NAME)
        start, end = place["region"]["startColumn"], place["region"]["endColumn"]
        self.assertEqual(self.read(NAME).split("\n")[2][start - 1 : end - 1], "Table")
        self.assertTrue(result["codeFlows"] and result["fixes"])
        (invocation,) = run["invocations"]
        self.assertFalse(invocation["executionSuccessful"])
        (unread,) = invocation["toolExecutionNotifications"]
        self.assertIn("absent.h", unread["message"]["text"])

        self.write(NAME, "\n\n" + self.read(NAME))
        (moved,) = json.loads(self.output("sarif"))["runs"][0]["results"]
        self.assertEqual(moved["partialFingerprints"], result["partialFingerprints"])

    def test_github(self):
        finding, unread = self.output("github").splitlines()
        self.assertIn(" file=src/<b>é&%2C a%3A%2541'.cu,line=3,", finding)
        self.assertTrue(unread.startswith("::error file=src/partial.cu,"))

    def test_gitlab(self):
        finding, unread = json.loads(self.output("gitlab"))
        self.assertEqual(finding["location"], {"path": NAME, "lines": {"begin": 3}})
        self.assertEqual(finding["check_name"], RULE)
        self.assertIn("absent.h", unread["description"])
        self.assertNotEqual(finding["fingerprint"], unread["fingerprint"])

    def test_junit(self):
        suite = ElementTree.fromstring(self.output("junit"))[0]
        counts = [suite.get(key) for key in ("tests", "failures", "errors")]
        self.assertEqual(counts, ["2", "1", "1"])
        self.assertEqual(suite.find("testcase[failure]").get("file"), NAME)

    def test_html(self):
        page = Page(self.output("html"))
        self.assertIn("</pre><img src=x> ]]>", page.text)
        self.assertIn("absent.h", page.text)
        self.assertFalse([a for _, a in page.tags if "src" in a or "href" in a])
        files = [a["data-file"] for tag, a in page.tags if tag == "article"]
        self.assertEqual(files, [NAME])

    def test_latin_1_never_reaches_a_report(self):
        text = FAULTY.replace("  cuda", "/* é */ cuda")
        self.write("src/caf\udce9.cu", text.encode("latin-1"))
        for name in FORMATS:
            with self.subTest(name):
                self.assertIn(b"caf", self.output(name).encode("utf-8", "strict"))


unittest.main()
