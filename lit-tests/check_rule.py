"""Usage: check_rule.py PLUGIN RULE FILE [--python=PATH] [--edge-inputs] [FLAGS]

Runs a rule, or a list with commas, through the program and the plugin, and
compares both with the markers in the file's comments:

    // finds[: TEXT]   the rule reports this line; no other line may be reported
    // note[: TEXT]    a note points at this line
    // fixed: TEXT     after --fix, the code on this line holds TEXT

Two more stand on lines of their own, and give the words of the finding above:

    // says: TEXT      its whole message
    // remedy: TEXT    the whole note at its own place that says what to do

An unsafe fix is applied with --unsafe-fixes, and the plugin must not offer it.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

MARKER = re.compile(
    r"// (finds|note|fixed)(?:: (.*?))?\s*(?=// (?:finds|note|fixed)\b|$)"
)
WORDS = re.compile(r"^\s*// (says|remedy): (.*)$")
DIAGNOSTIC = re.compile(r"^(.+?):(\d+):\d+: (warning|error|note): (.*)$", re.MULTILINE)
FIXES = Path(__file__).resolve().parent.parent / "checks/syntax/fixes/Fixes.def"


@dataclass
class Mark:
    kind: str
    line: int
    text: str


def read_marks(source):
    return [
        Mark(match[1], number, match[2] or "")
        for number, line in enumerate(source.splitlines(), 1)
        for match in MARKER.finditer(line)
    ]


def read_words(source):
    finding = 0
    for number, line in enumerate(source.splitlines(), 1):
        if words := WORDS.match(line):
            yield Mark(words[1], finding, words[2])
        elif "// finds" in line:
            finding = number


def printed_words(output, rule):
    place = None
    for match in DIAGNOSTIC.finditer(output):
        _, line, level, text = match.groups()
        here = output[match.start() : match.start(3)]
        if level != "note":
            place = here if text.endswith(f" [{rule}]") else None
        if here == place:
            kind = "remedy" if level == "note" else "says"
            yield Mark(kind, int(line), text.removesuffix(f" [{rule}]"))


def word_problems(output, rule, file, words):
    printed = list(printed_words(output, rule))
    for mark in words:
        if mark not in printed:
            yield f"{file}:{mark.line}: missing: {mark.kind}: {mark.text}"


def run(command, statuses):
    done = subprocess.run(
        command, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode not in statuses:
        sys.exit(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def each_place(report):
    """As the plugin prints them. The program's text would join some."""
    return "".join(
        f"{said['file']}:{said['line']}:{said['column']}: {text}\n"
        for found in json.loads(report)["findings"]
        for said, text in [
            (found, f"warning: {found['message']} [{found['rule']}]"),
            *((note, f"note: {note['message']}") for note in found["notes"]),
        ]
    )


def report_problems(output, rule, file, marks):
    seen = []
    for path, line, level, text in DIAGNOSTIC.findall(output):
        here = Path(path).resolve() == file
        if level != "note" and text.rpartition("[")[2][:-1] in rule.split(","):
            if not here:
                yield f"{path}:{line}: unexpected finding: {text}"
            seen.append(Mark("finds", int(line), text))
        elif level == "note" and here:
            seen.append(Mark("note", int(line), text))

    for mark in marks:
        if mark.kind != "fixed" and not any(
            (s.kind, s.line) == (mark.kind, mark.line) and mark.text in s.text
            for s in seen
        ):
            yield f"{file}:{mark.line}: missing: {mark.kind} {mark.text}"
    expected = {mark.line for mark in marks if mark.kind == "finds"}
    for found in seen:
        if found.kind == "finds" and found.line not in expected:
            yield f"{file}:{found.line}: unexpected finding: {found.text}"


def fix_problems(fixed, marks):
    lines = fixed.read_text(errors="replace").splitlines()
    for mark in marks:
        if mark.kind == "fixed":
            code = MARKER.sub("", lines[mark.line - 1])
            if mark.text not in code:
                yield f"line {mark.line}: expected '{mark.text}' after --fix: {code}"


def main(plugin, rule, name, *flags):
    original = Path(name).resolve()
    marks = read_marks(original.read_text(errors="replace"))
    words = list(read_words(original.read_text(errors="replace")))
    fixes = any(mark.kind == "fixed" for mark in marks)
    options = [f"--checks=-*,{rule}", *(["--fix"] if fixes else [])]
    is_unsafe = fixes and f'"{rule}", Unsafe' in FIXES.read_text()
    python = [flag for flag in flags if flag.startswith("--python=")]
    tries_edges = "--edge-inputs" in flags
    flags = [flag for flag in flags if flag not in (*python, "--edge-inputs")]
    flags = [*python, "--", f"-I{original.parent}", *flags]
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch).resolve() / original.name
        if tries_edges:
            file.with_name(".cuda-lint.yaml").write_text("EdgeInputs: true\n")

        def program():
            unsafe = ["--unsafe-fixes"] if is_unsafe else []
            command = ["cuda-lint", "--format=json", *options, *unsafe, file, *flags]
            return each_place(run(command, (0, 1)))

        def tidy():
            export = f"--export-compile-commands={scratch}"
            run(["cuda-lint", export, file, *flags], (0,))
            load = [f"--load={plugin}", "--config={}", "-p", scratch]
            return run(["clang-tidy", *load, *options, file], (0,))

        for tool, lint in (("program", program), ("plugin", tidy)):
            shutil.copyfile(original, file)
            output = lint()
            problems = [
                *report_problems(output, rule, file, marks),
                *word_problems(output, rule, file, words),
            ]
            if tool == "program" or not is_unsafe:
                problems += fix_problems(file, marks)
            elif file.read_bytes() != original.read_bytes():
                problems.append("an unsafe fix was applied")
            if problems:
                failed = True
                text = "\n".join([f"The {tool} printed:", output, *problems, ""])
                print(text.replace(str(file), str(original)))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
