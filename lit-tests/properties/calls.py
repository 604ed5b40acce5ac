"""Writes single uses of the runtime, now and then with a slip."""

import random
from dataclasses import dataclass

from syntax import Block, Body, Program

# Each count is at most the next one, for every `n` that `main` admits.
COUNTS = ["64", "n * 128", "512", "1024"]
MEMORY = ["device", "pinned", "pageable"]
RELEASES = {
    "device": "cudaFree",
    "pinned": "cudaFreeHost",
    "pageable": "free",
    "stream": "cudaStreamDestroy",
    "event": "cudaEventDestroy",
}
TYPES = {"stream": "cudaStream_t ", "event": "cudaEvent_t "}


@dataclass(frozen=True)
class Resource:
    name: str
    kind: str
    count: str = ""


def size(count: str) -> str:
    return f"{count} * sizeof(float)"


class Calls:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.program = Program()
        self.names = 0
        self.slip_rate = self.random.choice([0, 0.04, 0.08])

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def slip(self) -> bool:
        """Whether to make a mistake here. Only a run tells if it is a fault."""
        return self.chance(self.slip_rate)

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def variable(self, type_: str, stem: str) -> str:
        name = self.fresh(stem)
        self.program.variables[name] = type_ + name
        return name

    def resource(self, kind: str, count: str = "") -> Resource:
        name = self.variable(TYPES.get(kind, "float *"), kind)
        return Resource(name, kind, count or self.random.choice(COUNTS))

    def tests(self) -> list[str]:
        pick = self.random.randrange
        choices = [f"mode == {pick(3)}", f"rounds > {pick(3)}", f"n < {pick(2, 4)}"]
        return self.random.sample(choices, self.random.choice([1, 1, 2]))

    def acquire(self, it: Resource) -> str:
        return {
            "device": f"cudaMalloc((void **)&{it.name}, {size(it.count)})",
            "pinned": f"cudaMallocHost((void **)&{it.name}, {size(it.count)})",
            "pageable": f"{it.name} = (float *)malloc({size(it.count)})",
            "stream": f"cudaStreamCreate(&{it.name})",
            "event": f"cudaEventCreate(&{it.name})",
        }[it.kind]

    def release(self, it: Resource) -> str:
        if it.kind in MEMORY and self.slip():
            if self.chance(0.2):
                return f"{RELEASES[it.kind]}({it.name} + 16)"
            return f"{RELEASES[self.random.choice(MEMORY)]}({it.name})"
        return f"{RELEASES[it.kind]}({it.name})"

    def extent(self, *ends: Resource) -> str:
        counts = [end.count for end in ends]
        count = counts[0] if len(set(counts)) == 1 else min(counts, key=COUNTS.index)
        if self.slip():
            return self.random.choice([f"({count} + 1)", f"2 * {count}", "256"])
        return count

    def direction(self, to: Resource, source: Resource) -> str:
        sides = ["Device" if end.kind == "device" else "Host" for end in (source, to)]
        if self.slip():
            sides.reverse()
        return "cudaMemcpy" + ("Default" if self.chance(0.1) else "To".join(sides))

    def copy(self, to: Resource, source: Resource, stream: str = "") -> str:
        offset = " + 16" if self.slip() and self.chance(0.3) else ""
        arguments = (
            f"{to.name}{offset}, {source.name}, {size(self.extent(to, source))}, "
            + self.direction(to, source)
        )
        if stream:
            return f"cudaMemcpyAsync({arguments}, {stream})"
        return f"cudaMemcpy({arguments})"

    def copy_in_chunks(self, to: Resource, source: Resource) -> Body:
        i = self.variable("int ", "i")
        bound = "1" if "64" in (to.count, source.count) else "2 * n"
        head = f"for (int {i} = 0; {i} {'<=' if self.slip() else '<'} {bound}; ++{i})"
        ends = f"{to.name} + {i} * 64, {source.name} + {i} * 64"
        call = f"cudaMemcpy({ends}, {size('64')}, {self.direction(to, source)})"
        return [Block(head, [call])]

    def fill(self, it: Resource) -> str:
        if (it.kind == "device") != self.slip():
            return f"cudaMemset({it.name}, 0, {size(self.extent(it))})"
        return self.random.choice(
            [f"memset({it.name}, 0, {size(it.count)})", f"AT({it.name}, 0) = 1"]
        )
