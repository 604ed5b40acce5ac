"""The tree of a generated program, and its C++ text."""

from __future__ import annotations

from dataclasses import dataclass, field

PRELUDE = """#pragma once
#include <cuda_runtime.h>
#include <stdlib.h>
#include <string.h>
#ifndef AT // The stand-in for the runtime defines it, to see the access.
#define AT(pointer, index) (pointer)[index]
#endif
#define CHECK(call) do { if ((call) != cudaSuccess) exit(1); } while (0)
struct Error { int code; };
inline void check(cudaError_t status) { if (status != cudaSuccess) throw Error{status}; }
"""


@dataclass
class If:
    tests: list[str]  # joined by &&
    then: Body
    otherwise: Body = field(default_factory=list)


@dataclass
class Block:
    """A loop, a scope, or a `try` with its handler."""

    head: str
    body: Body
    handler: Body | None = None


Statement = str | If | Block
Body = list[Statement]


@dataclass
class Function:
    head: str
    body: Body


@dataclass
class Program:
    classes: list[str] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    # Each name has one declaration, such as `float *d3`, in the whole program.
    variables: dict[str, str] = field(default_factory=dict)


def condition(branch: If) -> str:
    return "\n    && ".join(branch.tests)


def braces(body: Body) -> str:
    lines = [line for statement in body for line in text(statement).splitlines()]
    return "\n  ".join(["{", *lines]) + "\n}"


def text(statement: Statement) -> str:
    match statement:
        case If(_, then, otherwise):
            rest = f" else {braces(otherwise)}" if otherwise else ""
            return f"if ({condition(statement)}) {braces(then)}{rest}"
        case Block(head, body, handler):
            rest = "" if handler is None else f" catch (Error &) {braces(handler)}"
            return f"{head} {braces(body)}{rest}".lstrip()
    return f"{statement};"


def header(program: Program) -> str:
    heads = [function.head for function in program.functions]
    prototypes = [f"{h};" for h in heads if "::" not in h and " main(" not in h]
    return "\n".join([PRELUDE, *program.classes, *prototypes, ""])


def definitions(functions: list[Function]) -> str:
    return "".join(f"\n{each.head} {braces(each.body)}\n" for each in functions)


def one_file(program: Program) -> str:
    declarations = header(program).removeprefix("#pragma once\n")
    return declarations + definitions(program.functions)
