"""Rewrites a program without changing what it does."""

import random
import re
from dataclasses import replace

from syntax import (
    Block,
    Body,
    Function,
    If,
    Program,
    Statement,
    braces,
    condition,
    definitions,
    header,
    text,
)


def mentions(words: str, *statements: Statement) -> bool:
    return any(re.search(rf"\b({words})\b", text(each)) for each in statements)


class Rewriter:
    """Visits every statement, the outer ones first."""

    def __init__(self, program: Program, rng: random.Random) -> None:
        self.program = replace(program, functions=[])
        self.random = rng
        self.count = 0
        self.on_device = False
        for function in program.functions:
            self.on_device = function.head.startswith(("__global__", "__device__"))
            body = self.body(function.body)
            self.program.functions.append(Function(function.head, body))

    def fresh(self, stem: str) -> str:
        self.count += 1
        return f"{stem}{self.count}"

    def body(self, body: Body) -> Body:
        return [self.statement(each) for each in body]

    def statement(self, statement: Statement) -> Statement:
        match statement:
            case If(tests, then, otherwise):
                return If(tests, self.body(then), self.body(otherwise))
            case Block(head, body, handler):
                return Block(head, self.body(body), handler and self.body(handler))
        return statement


class Tagger(Rewriter):
    """Marks each statement and test, so that findings compare across rewrites."""

    def tag(self, code: str) -> str:
        return f"/*{self.fresh('t')}*/ {code}"

    def statement(self, statement: Statement) -> Statement:
        if isinstance(statement, str):
            return self.tag(statement)
        if isinstance(statement, If):
            statement = replace(statement, tests=[*map(self.tag, statement.tests)])
        return super().statement(statement)


class Wrapper(Rewriter):
    """Moves statements into helpers."""

    def statement(self, statement: Statement) -> Statement:
        code, variables = text(statement), self.program.variables
        used = dict.fromkeys(re.findall(r"(?<![.>\w])\w+", code))
        names = [name for name in used if name in variables]
        inner = [
            n for n in names if re.search(rf"{re.escape(variables[n])}(?!\w)", code)
        ]
        rewritten = super().statement(statement)
        if (
            mentions("return|break|continue|this|argc", statement)
            or (inner and isinstance(statement, str))
            or self.random.random() > 0.3
        ):
            return rewritten
        names = [name for name in names if name not in inner]
        parameters = [
            variables[name]
            if variables[name].startswith("int ") and f"{name} = " not in code
            else re.sub(rf"\b{name}\b", f"(&{name})", variables[name])
            for name in names
        ]
        helper = self.fresh("helper")
        head = f"{'__device__ ' * self.on_device}void {helper}({', '.join(parameters)})"
        self.program.functions.append(Function(head, [rewritten]))
        return f"{helper}({', '.join(names)})"


class Respeller(Rewriter):
    """Spells each branch in another way."""

    def body(self, body: Body) -> Body:
        for index, each in enumerate(body[:-1]):
            # An early return becomes an if and an else.
            if isinstance(each, If) and not each.otherwise and each.then:
                last = each.then[-1]
                leaves = isinstance(last, str) and mentions("return|throw", last)
                if leaves and self.random.random() < 0.3:
                    body = [*body[:index], replace(each, otherwise=body[index + 1 :])]
                    break
        return super().body(body)

    def statement(self, statement: Statement) -> Statement:
        branch = super().statement(statement)
        if not isinstance(branch, If):
            return branch
        test, then, otherwise = condition(branch), branch.then, branch.otherwise
        arms, name = then + otherwise, self.fresh("branch")
        ways: list[Statement] = [
            If([f"!({test})"], otherwise, then),
            Block("", [f"bool {name} = {test}", If([name], then, otherwise)]),
            f"if (!({test})) goto {name};\n{braces(then)}\ngoto {name}_end;\n"
            + f"{name}: {braces(otherwise)}\n{name}_end:",
        ]
        if len(branch.tests) > 1 and not otherwise:
            ways.append(If(branch.tests[:1], [If(branch.tests[1:], then)]))
        if not mentions("break", *arms):
            equal = re.fullmatch(r"(\S+ \w+) == (\d)", test)
            value, case = equal.groups() if equal else (f"({test}) ? 1 : 0", "1")
            cases = [
                Block(f"case {case}:", then),
                "break",
                Block("default:", otherwise),
            ]
            ways.append(Block(f"switch ({value})", cases))
        if not mentions("return|break|continue", *arms):
            early = If([f"!({test})"], [*otherwise, "return"])
            ways.append(f"[&] {braces([early, *then])}()")
        if all(isinstance(each, str) for each in arms) and not mentions(
            r"return|break|continue|goto|CHECK|float \*\w+|cuda\w+_t", *arms
        ):
            yes, no = (
                "".join(f"(void)({each}),\n" for each in arm) + "(void)0"
                for arm in (then, otherwise)
            )
            ways.append(f"({test})\n? ({yes})\n: ({no})")
        # The ways that not every branch allows would else be rare.
        return self.random.choices(ways, [1, 1, 1, 1, 2, 4, 4][: len(ways)])[0]


def split(program: Program, rng: random.Random) -> dict[str, str]:
    files: dict[str, list[Function]] = {"a.cu": [], "b.cu": [], "c.cpp": []}
    for function in program.functions:
        needs_cuda = re.search("__global__|__device__|<<<", definitions([function]))
        files[rng.choice([*files][: 2 if needs_cuda else 3])].append(function)
    return {"all.h": header(program)} | {
        name: '#include "all.h"\n' + definitions(functions)
        for name, functions in files.items()
    }
