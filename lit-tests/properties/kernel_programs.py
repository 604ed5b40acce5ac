"""Writes a random program that also launches kernels."""

from collections.abc import Callable

from host_programs import HostWriter, Scope
from syntax import Block, Body, Function, If

VARIABLES = {
    "out": "float *out",
    "total": "int total",
    "at": "int at",
    "lane": "int lane",
    "tile": "float tile[128]",
    "value": "float value",
}


class KernelWriter(HostWriter):
    tours = False

    def actions(self, scope: Scope) -> list[Callable[[Scope], Body]]:
        return [*super().actions(scope), self.launch, self.launch]

    def kernel_slip(self) -> bool:
        # A program has few such places, so each needs a higher rate.
        return self.chance(3 * self.slip_rate)

    def exchange(self) -> Body:
        """Threads pass values on through shared memory."""
        barrier: Body = ["__syncthreads()"]
        if self.kernel_slip():
            test = self.random.choice(["lane < 32", "lane % 2 == 0", "at < total"])
            barrier = self.random.choice([[If([test], barrier)], []])
        other = "lane + 1" if self.kernel_slip() else "127 - lane"
        body = ["tile[lane] = value", *barrier, f"value = tile[{other}]"]
        body.append("__syncthreads()")
        if self.chance(0.5):
            return [If([self.random.choice(["total > 64", "blockIdx.x == 0"])], body)]
        return body

    def reduction(self) -> Body:
        s = self.variable("int ", "stride")
        add: Body = [f"tile[lane] += tile[lane + {s}]"]
        round_: Body = [If([f"lane < {s}"], add)]
        (add if self.kernel_slip() else round_).append("__syncthreads()")
        loop = Block(f"for (int {s} = 64; {s} > 0; {s} /= 2)", round_)
        return ["tile[lane] = value", "__syncthreads()", loop, "value = tile[0]"]

    def launch(self, scope: Scope) -> Body:
        self.program.variables |= VARIABLES
        guard = ["at < total"]
        if self.kernel_slip():
            guard = self.random.choice([["at <= total"], []])
        if self.chance(0.3):
            guard.append("lane % 2 == 0")
        body: Body = [
            "__shared__ float tile[128]",
            "int lane = threadIdx.x",
            "int at = blockIdx.x * blockDim.x + threadIdx.x",
            "float value = at",
            *self.random.choice([self.exchange, self.reduction, list])(),
            If(guard, ["out[at] = value"]) if guard else "out[at] = value",
        ]
        name = self.fresh("kernel")
        head = f"__global__ void {name}(float *out, int total)"
        self.program.functions.append(Function(head, body))
        out = self.random.choice(scope.having("device"))
        count = self.extent(out)
        return [
            f"{name}<<<({count} + 127) / 128, 128>>>({out.name}, {count})",
            self.checked("cudaDeviceSynchronize()", scope),
        ]
