"""Writes a random host program, which is correct but for its slips."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from calls import COUNTS, MEMORY, Calls, Resource
from classes import TOUR, add_classes
from syntax import Block, Body, Function, If, Program, Statement

INPUTS = {"mode": range(3), "rounds": range(4), "n": range(1, 4)}


@dataclass(frozen=True)
class Scope:
    usable: tuple[Resource, ...] = ()
    owned: tuple[Resource, ...] = ()  # what a return has to release
    leave: str = "return 1"
    depth: int = 0

    def deeper(self) -> "Scope":
        return replace(self, depth=self.depth + 1)

    def having(self, *kinds: str) -> list[Resource]:
        return [each for each in self.usable if each.kind in kinds]


class HostWriter(Calls):
    tours = True

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.member = ""

    def write(self) -> Program:
        body: Body = [If([f"argc <= {len(INPUTS)}"], ["return 1"])]
        for index, (name, values) in enumerate(INPUTS.items(), 1):
            self.program.variables[name] = f"int {name}"
            body.append(f"int {name} = atoi(argv[{index}])")
            outside = f"({name} < {values[0]} || {name} > {values[-1]})"
            body.append(If([outside], ["return 1"]))
        work = self.own(Scope(), ["device", self.random.choice(MEMORY[1:])])
        body += [Block("try", work, ["return 1"]), "return 0"]
        if self.member and self.tours:
            body.insert(0, If(["argc == 1"], [Block("try", TOUR, ["return 1"])]))
        self.program.functions.append(Function("int main(int argc, char **argv)", body))
        return self.program

    def actions(self, scope: Scope) -> list[Callable[[Scope], Body]]:
        plain = [self.transfer, self.transfer, self.touch, self.stop]
        nested = [self.own, self.own, self.branch, self.loop, self.attempt, self.call]
        rare = [self.own_object, self.own_object, self.own_sometimes, self.renew]
        return [*plain, *nested, *rare] if scope.depth < 3 else plain[:3]

    def body(self, scope: Scope) -> Body:
        count = self.random.randint(*((3, 5) if scope.depth == 0 else (1, 2)))
        actions = self.random.choices(self.actions(scope), k=count)
        return [each for action in actions for each in action(scope.deeper())]

    def bail_out(self, scope: Scope) -> Body:
        releases: Body = [self.release(each) for each in reversed(scope.owned)]
        if self.slip():
            # It frees what its caller will free too, or forgets to return.
            if self.chance(0.5):
                return releases
            releases.append(self.release(self.random.choice(scope.usable)))
        return [*releases, scope.leave]

    def checked(self, call: str, scope: Scope) -> Statement:
        if not call.startswith("cuda") or self.chance(0.35):
            return call
        if scope.usable and self.chance(0.35):
            return If([f"{call} != cudaSuccess"], self.bail_out(scope))
        return f"{self.random.choice(['check', 'CHECK'])}({call})"

    def own(self, scope: Scope, kinds: list[str] | None = None) -> Body:
        kinds = kinds or self.random.sample(
            [*MEMORY, "device", "stream", "stream", "event"], 2
        )
        new = [self.resource(kind) for kind in kinds]
        body: Body = [f"{self.program.variables[it.name]} = nullptr" for it in new]
        for it in new:
            body.append(self.checked(self.acquire(it), scope))
            scope = replace(scope, usable=(*scope.usable, it), owned=(*scope.owned, it))
        body += self.body(scope)
        if self.slip():  # a pasted line that kept the other name
            new[0] = new[1]
        body += [self.release(it) for it in new]
        return body + (self.transfer(scope) if self.slip() else [])

    def own_sometimes(self, scope: Scope) -> Body:
        it, tests = self.resource("device"), self.tests()
        use = self.transfer(replace(scope, usable=(it, *scope.having(*MEMORY[1:]))))
        guard = self.tests() if self.slip() else self.random.choice([tests, [it.name]])
        return [
            f"float *{it.name} = nullptr",
            If(tests, [self.checked(self.acquire(it), scope)]),
            If(guard, use),
            self.release(it),
        ]

    def own_object(self, scope: Scope) -> Body:
        self.member = self.member or add_classes(self)
        host = self.random.choice(scope.having(*MEMORY[1:]))
        count = self.random.choice(COUNTS[: COUNTS.index(host.count) + 1])
        class_ = self.random.choice(["Buffer ", "Staged ", "Pair ", "Buffer *"])
        name = self.variable(class_, "object")
        start, it, end = f"{class_}{name}({count})", f"{name}.", []
        if class_ == "Pair ":
            start, it = f"Pair {name}({count}, mode)", f"{name}.in."
        elif class_ == "Buffer *":
            either = f"{self.tests()[0]} ? new Staged({count}) : new Buffer({count})"
            start, it, end = (
                f"Buffer *{name} = {either}",
                f"{name}->",
                [f"delete {name}"],
            )
        body: Body = [
            start,
            f"{it}load({host.name}, {self.extent(replace(host, count=count))})",
        ]
        if self.chance(0.3):
            count = self.random.choice(COUNTS[COUNTS.index(count) :])
            body.append(f"{it}resize({count})")
        if self.slip():
            body.append(If(self.tests(), [f"{it}close()"]))
        data = Resource(it + self.member, "device", count)
        body += self.body(replace(scope, usable=(*scope.usable, data)))
        if self.chance(0.4):
            body.append(f"{it}close()")
        return [Block("", [*body, *end])]

    def renew(self, scope: Scope) -> Body:
        if not scope.owned:
            return self.touch(scope)
        it = self.random.choice(scope.owned)
        body: Body = [self.release(it)]
        if not self.slip():
            body.append(self.checked(self.acquire(it), Scope()))
        return [If(self.tests(), body)]

    def transfer(self, scope: Scope) -> Body:
        device = self.random.choice(scope.having("device"))
        other = self.random.choice([e for e in scope.having(*MEMORY) if e != device])
        to, source = self.random.sample([device, other], 2)
        if not scope.having("stream"):
            if self.chance(0.2):
                return self.copy_in_chunks(to, source)
            return [self.checked(self.copy(to, source), scope)]
        stream = self.random.choice(scope.having("stream")).name
        wait = [f"cudaStreamSynchronize({stream})"]
        for event in scope.having("event"):
            wait = [
                f"cudaEventRecord({event.name}, {stream})",
                f"cudaEventSynchronize({event.name})",
            ]
        return [self.checked(self.copy(to, source, stream), scope), *wait]

    def touch(self, scope: Scope) -> Body:
        return [
            self.checked(self.fill(self.random.choice(scope.having(*MEMORY))), scope)
        ]

    def stop(self, scope: Scope) -> Body:
        way = self.bail_out(scope) if self.chance(0.5) else ["throw Error{1}"]
        return [If(self.tests(), [*way])]

    def branch(self, scope: Scope) -> Body:
        otherwise = self.body(scope) if self.chance(0.5) else []
        return [If(self.tests(), self.body(scope), otherwise)]

    def loop(self, scope: Scope) -> Body:
        i = self.variable("int ", "i")
        body = self.body(scope)
        if self.chance(0.3):
            jump = self.random.choice(["break", "continue"])
            body.insert(0, If([f"{i} == mode"], [jump]))
        if self.slip():
            body.append(self.release(self.random.choice(scope.usable)))
        bound = self.random.choice(["rounds", "rounds", "2", "10"])
        return [Block(f"for (int {i} = 0; {i} < {bound}; ++{i})", body)]

    def attempt(self, scope: Scope) -> Body:
        body = [*self.body(scope), f"check({self.fill(scope.having('device')[0])})"]
        if not str(body[-1]).startswith("check(cuda"):
            body[-1] = "check(cudaDeviceSynchronize())"
        return [Block("try", body, self.bail_out(scope) if self.chance(0.7) else [])]

    def call(self, scope: Scope) -> Body:
        result = self.random.choice(["void", "int"])
        name = self.fresh("step")
        inner = [self.resource(each.kind, each.count) for each in scope.usable]
        leave = "return" if result == "void" else "return 1"
        body = self.body(Scope(tuple(inner), (), leave, scope.depth - 1))
        names = [*INPUTS, *(each.name for each in inner)]
        parameters = ", ".join(self.program.variables[each] for each in names)
        call = f"{name}({', '.join([*INPUTS, *(e.name for e in scope.usable)])})"
        ending = [] if result == "void" else ["return 0"]
        head = f"{result} {name}({parameters})"
        self.program.functions.append(Function(head, [*body, *ending]))
        return [If([f"{call} != 0"], self.bail_out(scope)) if ending else call]
