"""The defects that can be planted, each a function that proposes edits."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from syntax import Call, Function, Source, Span

Edits = Iterator[tuple[Span, str]]
Operator = Callable[[Source, Function], Edits]
OPERATORS: list[tuple[str, Operator]] = []

COPY = "cudaMemcpy(?:Async)?"
SYMBOL_COPY = "cudaMemcpyToSymbol"
FACTOR = r"\s*\*\s*sizeof\s*\(([^()]*)\)|sizeof\s*\(([^()]*)\)\s*\*\s*"
WIDE = r"(unsigned )?(float|double|int|uint|long|size_t)[234]?|u?int(32|64)_t"


@dataclass(frozen=True)
class Mutation:
    family: str
    kind: str
    start: int
    end: int
    replacement: str
    function: Function

    def apply(self, text: str) -> str:
        """Keeps every other line's number, so that findings can be compared."""
        lost = "\n" * text.count("\n", self.start, self.end)
        new = " ".join(self.replacement.split())
        return text[: self.start] + new + lost + text[self.end :]


def find_mutations(source: Source) -> Iterator[Mutation]:
    for function in source.functions:
        for name, operator in OPERATORS:
            kind = operator.__name__.replace("_", "-")
            for span, text in operator(source, function):
                if text != span.text:
                    yield Mutation(name, kind, span.start, span.end, text, function)


def family(name: str) -> Callable[[Operator], Operator]:
    def register(operator: Operator) -> Operator:
        OPERATORS.append((name, operator))
        return operator

    return register


def calls(s: Source, f: Function, name: str, args: int = 0) -> Iterator[Call]:
    return (call for call in s.calls(name, f.body) if len(call.args) >= args)


def copies(s: Source, f: Function, direction: str) -> Iterator[Call]:
    return (c for c in calls(s, f, COPY, 4) if c.args[3].text.endswith(direction))


def rest(s: Source, f: Function, call: Call) -> Span:
    return s.span(call.whole.end, f.body.end)


def dropped(s: Source, call: Call) -> Edits:
    if statement := s.statement(call):
        yield statement, ";"


def preceded(s: Source, call: Call, text: str) -> Edits:
    if statement := s.statement(call):
        yield Span(statement.start, statement.start, ""), text


def without_sizeof(s: Source, size: Span) -> Edits:
    for found in s.find(FACTOR, size):
        if re.fullmatch(WIDE, (found[1] or found[2] or "").strip()):
            yield s.span(*found.span()), ""


def host_twins(s: Source, f: Function, users: Iterator[Call]) -> Edits:
    """Swaps an argument for the buffer it was uploaded from, unless that is pinned."""
    pinning = calls(s, f, "cudaMallocHost|cudaHostAlloc|cudaHostRegister", 1)
    pinned = {word for c in pinning for word in re.findall(r"\w+", c.args[0].text)}
    uploads = [c for c in copies(s, f, "HostToDevice") if c.args[1].text not in pinned]
    for call in users:
        earlier = (c for c in uploads if c.whole.end < call.whole.start)
        twins = {c.args[0].text: c.args[1].text for c in earlier}
        yield from ((a, twins[a.text]) for a in call.args if a.text in twins)


@family("symbol")
def plain_copy_to_symbol(s: Source, f: Function) -> Edits:
    for call in calls(s, f, SYMBOL_COPY, 3):
        to, source, size = (a.text for a in call.args[:3])
        yield call.whole, f"cudaMemcpy(&{to}, {source}, {size}, cudaMemcpyDefault)"


@family("symbol")
def address_of_symbol(s: Source, f: Function) -> Edits:
    for call in calls(s, f, f"{SYMBOL_COPY}(?:Async)?", 3):
        yield call.args[0], "&" + call.args[0].text


@family("cublas")
def flip_pointer_mode(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cu(?:blas|sparse)SetPointerMode", 2):
        for found in s.find("(?<=_MODE_)(HOST|DEVICE)", call.args[1]):
            yield s.span(*found.span()), "DEVICE" if found[0] == "HOST" else "HOST"


@family("cublas")
def set_device_mode(s: Source, f: Function) -> Edits:
    for library, name in (
        ("cublas", r"cublas(?:[SDCZHI][a-z]{3}|Gemm)\w*"),
        ("cusparse", "cusparse(?:SpM[VM]|SDDMM|Axpby|SpS[VM]_solve)"),
    ):
        for call in calls(s, f, rf"(?!cublasSet){name}", 4):
            if any(re.fullmatch(r"&\w+", a.text) for a in call.args):
                mode = f"{call.args[0].text}, {library.upper()}_POINTER_MODE_DEVICE"
                yield from preceded(s, call, f"{library}SetPointerMode({mode});")


@family("cublas")
def host_operand(s: Source, f: Function) -> Edits:
    name = r"cublas(?!Set|Create)[SDCZHI]\w+|cufftExec\w+"
    return host_twins(s, f, calls(s, f, name))


@family("escape")
def shared_to_child(s: Source, f: Function) -> Edits:
    pointers = re.findall(r"\*\s*(\w+)\s*[,)]", f.head.text) if f.on_device else []
    for call in s.launches(f.body):
        for arg in (a for a in call.args if a.text in pointers):
            if s.statement(call):
                head = s.span(call.whole.start, arg.end)
                launch = s.code[call.whole.start : arg.start]
                shared = f"(decltype({arg.text}))planted"
                yield head, f"__shared__ double planted[64]; {launch}{shared}"


@family("pitch")
def width_for_pitch(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaMemcpy2D(?:Async)?", 7):
        for pitch in (call.args[1], call.args[3]):
            if "pitch" in pitch.text.lower():
                yield pitch, call.args[4].text


@family("pitch")
def flat_copy(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaMemcpy2D", 7):
        to, to_pitch, source, pitch, width, rows, kind = (a.text for a in call.args[:7])
        if "pitch" in (to_pitch + pitch).lower():
            yield call.whole, f"cudaMemcpy({to}, {source}, ({width})*({rows}), {kind})"


@family("pitch")
def width_in_elements(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaMemcpy2D(?:Async)?", 7):
        yield from without_sizeof(s, call.args[4])


@family("device")
def drop_set_device(s: Source, f: Function) -> Edits:
    """Only where a loop selects each device in turn and launches on it."""
    for loop in calls(s, f, "for"):
        brace = s.span(loop.whole.end, f.body.end).start
        body = s.span(brace, s.closers.get(brace, brace))
        first = next(s.calls("cudaSetDevice", body), None)
        if (
            first
            and "<<<" in body.text
            and "{" not in s.code[brace + 1 : first.whole.end]
        ):
            yield from dropped(s, first)


@family("device")
def switch_device(s: Source, f: Function) -> Edits:
    """Only where the function chose a device by number, and then allocated."""
    for call in s.launches(f.body):
        before = s.code[f.body.start : call.whole.start]
        chosen = re.findall(r"cudaSetDevice\s*\(\s*(\w+)\s*\)", before)
        if len(chosen) == 1 and re.search(r"(?s)cudaSetDevice.*cudaMalloc\b", before):
            yield from preceded(s, call, f"cudaSetDevice({chosen[0]} + 1);")


@family("device")
def reset_early(s: Source, f: Function) -> Edits:
    for call in copies(s, f, "DeviceToHost"):
        yield from preceded(s, call, "cudaDeviceReset();")


@family("space")
def swap_direction(s: Source, f: Function) -> Edits:
    for call in copies(s, f, "HostToDevice"):
        yield call.args[3], "cudaMemcpyDeviceToHost"
    for call in copies(s, f, "DeviceToHost"):
        yield call.args[3], "cudaMemcpyHostToDevice"


@family("space")
def host_pointer_to_kernel(s: Source, f: Function) -> Edits:
    return host_twins(s, f, s.launches(f.body))


@family("space")
def host_memset(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaMemset", 3):
        if statement := s.statement(call):
            yield statement, call.whole.text.replace("cudaMemset", "memset") + ";"


@family("size")
def drop_sizeof(s: Source, f: Function) -> Edits:
    for name, position in (("cudaMalloc", 1), (f"{COPY}|cudaMemset", 2)):
        for call in calls(s, f, name, position + 1):
            yield from without_sizeof(s, call.args[position])


@family("size")
def sizeof_pointer(s: Source, f: Function) -> Edits:
    for call in copies(s, f, "HostToDevice"):
        yield call.args[2], f"sizeof({call.args[0].text})"


@family("size")
def copy_too_much(s: Source, f: Function) -> Edits:
    for call in calls(s, f, COPY, 4):
        yield call.args[2], f"2 * ({call.args[2].text})"


@family("lifetime")
def swap_release(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaFree|cudaFreeHost", 1):
        yield call.name, "cudaFreeHost" if call.name.text == "cudaFree" else "cudaFree"


@family("lifetime")
def free_early(s: Source, f: Function) -> Edits:
    for call in copies(s, f, "DeviceToHost"):
        yield from preceded(s, call, f"cudaFree((void *)({call.args[1].text}));")


@family("lifetime")
def release_twice(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaFree(?:Host)?|cuda(?:Stream|Event)Destroy", 1):
        if call.args[0].text not in ("0", "NULL", "nullptr"):
            yield from preceded(s, call, call.whole.text + ";")


@family("lifetime")
def drop_allocation(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaMalloc", 2):
        yield from dropped(s, call)


@family("lifetime")
def drop_ampersand(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaMalloc", 2):
        if re.fullmatch(r"\(void\s*\*\*\)\s*&\w+", call.args[0].text):
            yield call.args[0], call.args[0].text.replace("&", "")


@family("stream")
def drop_wait_for_event(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaEventSynchronize", 1):
        following = next(s.calls(r"cuda[A-Z]\w+", rest(s, f, call)), None)
        if following and following.name.text == "cudaEventElapsedTime":
            yield from dropped(s, call)


@family("stream")
def drop_wait_for_result(s: Source, f: Function) -> Edits:
    """Only in files with pinned or managed memory: other copies block anyway."""
    work = []
    if re.search(r"cuda(MallocHost|HostAlloc)\b", s.code):
        work += [c for c in copies(s, f, "DeviceToHost") if "Async" in c.name.text]
    if re.search(r"cudaMallocManaged|__managed__", s.code):
        work += s.launches(f.body)
    others = r"cuda(?!Get|Peek)[A-Z]\w+"
    for call in work:
        after = rest(s, f, call)
        wait, then = [*s.calls(others, after), None, None][:2]
        if not wait or not re.fullmatch(
            "cuda(Device|Stream)Synchronize", wait.name.text
        ):
            continue
        last = "<<<" not in s.code[after.start : wait.whole.start]
        if last and not (then and re.search("Synchronize|Memcpy$", then.name.text)):
            yield from dropped(s, wait)


@family("stream")
def drop_stream_wait(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaStreamWaitEvent"):
        yield from dropped(s, call)


@family("stream")
def wait_during_capture(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaStreamEndCapture", 2):
        yield from preceded(s, call, f"cudaStreamSynchronize({call.args[0].text});")


def block_barriers(s: Source, f: Function) -> Iterator[Span]:
    for call in calls(s, f, "__syncthreads|sync") if f.on_device else []:
        statement = s.statement(call)
        if statement and re.search(r"__syncthreads|\b(cta|block)\b", statement.text):
            yield statement


@family("barrier")
def drop_barrier(s: Source, f: Function) -> Edits:
    return ((statement, ";") for statement in block_barriers(s, f))


@family("barrier")
def divergent_barrier(s: Source, f: Function) -> Edits:
    for statement in block_barriers(s, f):
        yield statement, "if (threadIdx.x % 2) { " + statement.text + " }"


@family("warp")
def drop_warp_barrier(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "__syncwarp"):
        yield from dropped(s, call)


@family("warp")
def divergent_shuffle(s: Source, f: Function) -> Edits:
    for call in calls(s, f, r"__shfl\w*_sync", 3):
        if re.fullmatch(r"(?i)0xf{8}u?", call.args[0].text):
            value = call.args[1].text
            yield call.whole, f"(threadIdx.x % 2 ? {call.whole.text} : {value})"


@family("async")
def drop_wait(s: Source, f: Function) -> Edits:
    """In a file with asynchronous work, any call whose name speaks of waiting."""
    if re.search(
        r"cp[._]async|memcpy_async|_async_wait|tma::|mbarrier|[bB]arrier", s.code
    ):
        name = (
            r"(?:[\w\[\]]+(?:::|\.|->))*(?:\w*wait\w*(?:<[^;()]*>)?|__syncthreads|sync)"
        )
        for call in calls(s, f, name):
            yield from dropped(s, call)


@family("race")
def drop_atomic(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "atomicAdd", 2):
        if s.statement(call) == s.span(call.whole.start, call.whole.end + 1):
            yield call.whole, f"*({call.args[0].text}) += {call.args[1].text}"


@family("launch")
def drop_shared_size(s: Source, f: Function) -> Edits:
    """Only in files that declare dynamic shared memory."""
    for call in s.launches(f.body) if "extern __shared__" in s.code else []:
        if len(call.config) > 2 and call.config[2].text != "0":
            yield call.config[2], "0"


@family("launch")
def oversize_block(s: Source, f: Function) -> Edits:
    for call in s.launches(f.body):
        if len(call.config) > 1:
            yield call.config[1], "dim3(64, 32)"


@family("index")
def guard_off_by_one(s: Source, f: Function) -> Edits:
    for name in re.findall(r"(\w+)\s*=[^;]*blockIdx[^;]*threadIdx", f.body.text):
        for found in s.find(rf"if\s*\(\s*{name}\s*(<|>=)\s*\w+\s*\)", f.body):
            yield s.span(*found.span(1)), "<=" if found[1] == "<" else ">"


@family("index")
def halve_shared_array(s: Source, f: Function) -> Edits:
    for found in s.find(r"__shared__[\w\s]+\[([^\[\];]*\w[^\[\];]*)\]", f.body):
        yield s.span(*found.span(1)), f"({found[1]}) / 2"


@family("collective")
def drop_barrier_between_collectives(s: Source, f: Function) -> Edits:
    for statement in block_barriers(s, f) if "TempStorage" in f.body.text else []:
        yield statement, ";"


@family("cluster")
def drop_cluster_sync(s: Source, f: Function) -> Edits:
    for found in s.find(r"\bcluster\w*\s*\.\s*sync\s*\(\s*\)", f.body):
        yield s.span(*found.span()), "(void)0"


@family("graph")
def drop_dependencies(s: Source, f: Function) -> Edits:
    for call in calls(s, f, "cudaGraphAdd(?:Kernel|Memcpy|Memset)Node", 5):
        if call.args[3].text != "0":
            yield call.args[3], "0"


@family("torch")
def use_default_stream(s: Source, f: Function) -> Edits:
    for call in s.launches(f.body) if "getCurrentCUDAStream" in s.code else []:
        if len(call.config) == 4 and call.config[3].text != "0":
            yield call.config[3], "0"


@family("torch")
def leave_tensor_unset(s: Source, f: Function) -> Edits:
    """Only in files that accumulate."""
    for found in s.find(r"\b(?:at|torch)::(zeros)(?:_like)?\b", f.body):
        if "tomicAdd" in s.code:
            yield s.span(*found.span(1)), "empty"
