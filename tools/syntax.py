"""Finds functions, calls and launches in CUDA source from its text alone.

Nothing here asks a compiler or the linter, so that the choice of places to
plant defects cannot favour code that the analysis understands.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

NOT_CODE = re.compile(
    r"""//[^\n]* | /\*.*?\*/ | "(?:\\.|[^"\\\n])*" | (?<!\w)'(?:\\.|[^'\\\n])+'
      | ^[ \t]*\#(?:\\\r?\n|[^\n])*""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
BODY = re.compile(r"\)\s*(?:(?:const|noexcept|override)\s*)*\{")


@dataclass(frozen=True)
class Span:
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Call:
    whole: Span
    name: Span
    args: list[Span]
    # What stands between <<< and >>>.
    config: list[Span]


@dataclass(frozen=True)
class Function:
    head: Span
    body: Span

    @property
    def on_device(self) -> bool:
        return bool(re.search(r"__(global|device)__", self.head.text))


class Source:
    def __init__(self, text: str) -> None:
        self.text = text
        # The same offsets, with comments, literals and directives blanked.
        self.code = NOT_CODE.sub(lambda m: re.sub(r"[^\n]", " ", m[0]), text)
        self.closers: dict[int, int] = {}
        opened: dict[str, list[int]] = {")": [], "]": [], "}": []}
        for bracket in re.finditer(r"[][(){}]", self.code):
            if closer := {"(": ")", "[": "]", "{": "}"}.get(bracket[0]):
                opened[closer].append(bracket.start())
            elif opened[bracket[0]]:
                self.closers[opened[bracket[0]].pop()] = bracket.start()

    def span(self, start: int, end: int) -> Span:
        text = self.code[start:end]
        start += len(text) - len(text.lstrip())
        return Span(start, start + len(text.strip()), text.strip())

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def statement_start(self, offset: int) -> int:
        start = max(self.code.rfind(mark, 0, offset) for mark in ";{}") + 1
        return self.span(start, offset + 1).start

    def split(self, start: int, end: int) -> list[Span]:
        parts = []
        at = start
        while at < end:
            if self.code[at] == ",":
                parts.append(self.span(start, at))
                start = at + 1
            at = self.closers.get(at, at) + 1
        last = self.span(start, end)
        return [*parts, last] if parts or last.text else []

    def find(self, pattern: str, within: Span) -> Iterator[re.Match[str]]:
        return re.compile(pattern).finditer(self.code, within.start, within.end)

    def calls(self, name: str, within: Span) -> Iterator[Call]:
        for found in self.find(rf"\b({name})\s*\(", within):
            if end := self.closers.get(found.end() - 1):
                args = self.split(found.end(), end)
                whole = self.span(found.start(), end + 1)
                yield Call(whole, self.span(*found.span(1)), args, [])

    def launches(self, within: Span) -> Iterator[Call]:
        pattern = r"\b(\w+)\s*(?:<[^;{}]*?>\s*)??<<<([^;]*?)>>>\s*\("
        for found in self.find(pattern, within):
            if end := self.closers.get(found.end() - 1):
                yield Call(
                    self.span(found.start(), end + 1),
                    self.span(*found.span(1)),
                    self.split(found.end(), end),
                    self.split(*found.span(2)),
                )

    def statement(self, call: Call) -> Span | None:
        """The statement, if it is only the call or a checking macro around it."""
        start = self.statement_start(call.whole.start)
        end = self.code.find(";", call.whole.end) + 1
        before = self.code[start : call.whole.start]
        after = self.code[call.whole.end : end]
        shape = r"((?!if\b|while\b|return\b)\w+\s*\(\s*|\w+(::|\.))?"
        if re.fullmatch(shape, before) and re.fullmatch(r"[\s)]*;", after):
            return self.span(start, end)
        return None

    @cached_property
    def functions(self) -> list[Function]:
        result: list[Function] = []
        for found in BODY.finditer(self.code):
            brace = found.end() - 1
            nested = result and brace < result[-1].body.end
            if not nested and brace in self.closers:
                head = self.span(self.statement_start(brace), brace)
                result.append(Function(head, self.span(brace, self.closers[brace] + 1)))
        return result
