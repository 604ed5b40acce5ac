"""Writes classes that own resources: a buffer, a subclass, and a pair of buffers."""

from calls import Calls, Resource
from syntax import Block, Body, Function, If

DECLARATIONS = """struct Buffer {{
  float *{data} = nullptr;
  int count = 0;
  explicit Buffer(int wanted);
  Buffer(const Buffer &) = delete;
  virtual ~Buffer();
  virtual void load(float *from, int wanted);
  void resize(int wanted);
  void close();
}};
struct Staged : Buffer {{
  float *{staging} = nullptr;
  cudaStream_t {stream} = nullptr;
  explicit Staged(int wanted);
  ~Staged() override;
  void load(float *from, int wanted) override;
}};
struct Pair {{
  Buffer in, out;
  Pair(int wanted, int mode);
}};"""


LOAD = "toured.load((float *)malloc(64 * sizeof(float)), 64)"
# Runs every method, since one that nothing calls is checked as a library's.
TOUR: Body = [
    Block("", [f"{class_} toured(64{mode})", *calls])
    for class_, mode, calls in (
        ("Buffer", "", [LOAD, "toured.resize(512)", "toured.resize(32)"]),
        ("Buffer", "", ["toured.close()"]),
        ("Staged", "", [LOAD]),
        ("Pair", ", 0", []),
        ("Pair", ", 2", []),
    )
]


def add_classes(calls: Calls) -> str:
    """Adds the classes to the program, and returns the name of the device member."""
    data = calls.resource("device", "wanted")
    staging = calls.resource("pinned", "wanted")
    stream = calls.resource("stream")
    source = Resource("from", "pageable", "wanted")

    def checked(call: str) -> str:
        return calls.random.choice(["{}", "check({})", "CHECK({})"]).format(call)

    def drop() -> Body:
        clear = [] if calls.slip() else [f"{data.name} = nullptr"]
        return [calls.release(data), *clear]

    allocate = [checked(calls.acquire(data)), "count = wanted"]
    grow: Body = [*drop(), checked(calls.acquire(data)), "count = wanted"]
    give_up: Body = ["in.close()"] if calls.chance(0.5) else []
    methods: dict[str, Body] = {
        "Buffer::Buffer(int wanted)": [*allocate],
        "Buffer::~Buffer()": calls.random.choice(
            [["this->close()"], [calls.release(data)], [If([data.name], drop())]]
        ),
        "void Buffer::close()": drop(),
        "void Buffer::resize(int wanted)": [
            If(["wanted < count" if calls.slip() else "wanted > count"], grow)
        ],
        "void Buffer::load(float *from, int wanted)": [
            checked(calls.copy(data, source))
        ],
        "Staged::Staged(int wanted) : Buffer(wanted)": [
            checked(calls.acquire(staging)),
            checked(calls.acquire(stream)),
        ],
        "Staged::~Staged()": [
            calls.release(stream),
            calls.release(staging),
            *([calls.release(data)] if calls.slip() else []),
        ],
        "void Staged::load(float *from, int wanted)": [
            f"memcpy({staging.name}, from, wanted * sizeof(float))",
            checked(calls.copy(data, staging, stream.name)),
            f"cudaStreamSynchronize({stream.name})",
        ],
        "Pair::Pair(int wanted, int mode) : in(wanted), out(wanted)": [
            If(["mode == 2"], [*give_up, "throw Error{2}"])
        ],
    }
    program = calls.program
    program.classes.append(
        DECLARATIONS.format(data=data.name, staging=staging.name, stream=stream.name)
    )
    program.functions += [Function(head, body) for head, body in methods.items()]
    program.variables |= {
        "count": "int count",
        "wanted": "int wanted",
        "from": "float *from",
        "in": "Buffer in",
    }
    return data.name
