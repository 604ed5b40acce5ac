// Graphs: their work is recorded when they are captured or built, and queued at
// each launch.

#include "checks/Limits.h"
#include "checks/host/Runtime.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace cudalint::host {

using api::Role;

std::optional<unsigned> Graph::indexOf(const Value &Handle) const {
  for (const auto [Index, Each] : llvm::enumerate(Nodes))
    if (Each.Handle && Each.Handle == Handle.target() && !Handle->Chosen)
      return Index;
  return std::nullopt;
}

bool Graph::isAfter(unsigned Later, unsigned Earlier) const {
  llvm::BitVector Seen(Nodes.size());
  for (llvm::SmallVector<unsigned> Left{Later}; !Left.empty();)
    if (const unsigned Next = Left.pop_back_val(); !Seen[Next]) {
      Seen.set(Next);
      llvm::append_range(Left, Nodes[Next].After);
    }
  return Seen[Earlier];
}

Object &Runtime::createHandle() {
  Object &New = Memory.create(Object::Acquired, Space::Unknown,
                              Memory.unseen("it is CUDA's"));
  Memory.changeStatus(New);
  return New;
}

Graph *Runtime::graphOf(const Value &Handle) {
  const auto Found = Memory.Graphs.find(Handle.target());
  return Found == Memory.Graphs.end() ||
                 Memory.storage(*Handle.target()).Escaped
             ? nullptr
             : &Found->second;
}

bool Runtime::certainlyExists(const Graph::Node &Each) const {
  if (!Each.Handle)
    return true;
  const Term *Made = Memory.recorded(*Each.Handle).CreatedIf;
  return Memory.exists(*Each.Handle) && (!Made || Memory.decide(Made) == true);
}

void Runtime::beginCapture() {
  constexpr int64_t RelaxedMode = 2;
  State &Now = Memory.Now;
  const std::optional<int64_t> Mode = Called.valueOf(Role::Flags).constant();
  Now.Capturing = {Called.Stream, Mode && *Mode != RelaxedMode, Memory.here()};
  if (Called[Role::Graph]) {
    Now.Capturing->Fills = Capture::GivenGraph;
    Memory.Graphs.erase(Called.valueOf(Role::Graph).target());
  }
  ++Now.Captures;
  Now.Queued.finishAll();
}

void Runtime::endCapture() {
  State &Now = Memory.Now;
  if (Now.Capturing && Now.Capturing->Stream.mayBe(Called.Stream)) {
    Graph Recorded{{{}}};
    for (const Operation &Each : Now.Queued.operations()) {
      if (Each.As == Role::Event ||
          (Each.Guard && Memory.decide(Each.Guard) != true))
        continue;
      if (!Each.precedes(Called.Stream))
        Memory.tell(&Observer::onUnordered, {Each, nullptr});
      Recorded.Nodes[0].Does.push_back(Each);
    }
    Recorded.KnowsEdges = false;
    if (Now.Capturing->Fills == Capture::NewGraph) {
      const Object &New = createHandle();
      Memory.Graphs[&New] = std::move(Recorded);
      deliver(Role::Output, Memory.madeHere(Memory.pointer(New)));
    }
  }
  Now.Captures -= Now.Captures > 0;
  Now.Capturing.reset();
  Now.Queued.finishAll();
}

/// What a node allocates or frees. Its address is known before the graph runs.
const Object *Runtime::memoryOfNode() {
  const Operand *Settings = Called[Role::Config];
  const TypeRef Type = Settings ? Settings->Type.pointee() : TypeRef();
  const ir::Field *Address = Type.isRecord() ? Type.field("dptr") : nullptr;
  if (!Address)
    return Called.valueOf(Role::Target).target();
  const Object &New =
      Memory.create(Object::Foreign, Space::Device,
                    Memory.unseen("the host has not written it"));
  Memory.store(Memory.member(Settings->Is, Type, *Address), PointerSize,
               Memory.madeHere(Memory.pointer(New)));
  return &New;
}

void Runtime::addNode() {
  State &Now = Memory.Now;
  Graph::Node Added{&createHandle()};
  {
    const llvm::SaveAndRestore Outer(Now.Queued, Work());
    const llvm::SaveAndRestore Count(Now.Captures, Now.Captures + 1);
    const llvm::SaveAndRestore<std::optional<Capture>> Alone(
        Now.Capturing, Capture{.Fills = Capture::OneNode});
    perform();
    Added.Does = Now.Queued.operations().vec();
  }
  if (const Object *Own =
          Called.Is.Does == api::Action::AddNode ? memoryOfNode() : nullptr)
    Added.Does.push_back({Own,
                          {.Whole = true},
                          true,
                          Agent::Runtime,
                          Called[Role::Target] ? Role::Target : Role::Result,
                          Memory.here()});
  const Object *Handle = Added.Handle;
  if (Graph *Into = graphOf(Called.valueOf(Role::Graph));
      !Into || Into->Nodes.size() >= limits::GraphNodes) {
    Memory.Graphs.erase(Called.valueOf(Role::Graph).target());
  } else {
    Into->IsPartial |=
        Called.Is.Does == api::Action::AddNode && Called[Role::Other];
    Into->Nodes.push_back(std::move(Added));
    addEdges();
  }
  deliver(Role::Result, Memory.madeHere(Memory.pointer(*Handle)));
}

/// From each entry of the first array to that of the second, or to the newest
/// node.
void Runtime::addEdges() {
  Graph *Into = graphOf(Called.valueOf(Role::Graph));
  if (!Into)
    return;
  const Operand *From = Called[Role::Nodes], *To = From + 1;
  const std::optional<int64_t> Count =
      Called.valueOf(Role::NodeCount).constant();
  Into->KnowsEdges &= Count.has_value();
  for (int64_t Index = 0; Into->KnowsEdges && Index < *Count; ++Index) {
    const auto Entry = [&](const Operand *Array) {
      return Into->indexOf(
          Memory.read(Array->Is, PointerSize, Index * PointerSize));
    };
    const std::optional<unsigned> Earlier = Entry(From),
                                  Later = Called[Role::Result]
                                              ? std::optional<unsigned>(
                                                    Into->Nodes.size() - 1)
                                              : Entry(To);
    if (Earlier && Later && Index < limits::GraphNodes)
      Into->Nodes[*Later].After.push_back(*Earlier);
    else
      Into->KnowsEdges = false;
  }
}

static bool managesMemory(const Operation &Each) {
  return Each.By == Agent::Runtime &&
         (Each.As == Role::Result || Each.As == Role::Target);
}

/// A clone or an instance has the work that the graph has now.
void Runtime::deriveGraph(const Object &New) {
  const Graph *From = graphOf(Called.valueOf(Role::Graph));
  if (!From)
    return;
  Graph &Own = Memory.Graphs[&New] = *From;
  for (Graph::Node &Each : Own.Nodes) {
    if (!certainlyExists(Each))
      Each.Does.clear();
    Each.Handle = nullptr;
  }
  // A clone may still get edges.
  if (Called.Arity == 2)
    Own.KnowsEdges = false;
  for (unsigned Later = 0; Own.KnowsEdges && Later < Own.Nodes.size(); ++Later)
    for (unsigned Earlier = 0; Earlier < Later; ++Earlier) {
      if (Own.isAfter(Later, Earlier) || Own.isAfter(Earlier, Later))
        continue;
      for (const Operation &First : Own.Nodes[Earlier].Does)
        for (const Operation &Second : Own.Nodes[Later].Does)
          if (First.conflictsWith(Second) ||
              (First.On && First.On == Second.On &&
               (managesMemory(First) || managesMemory(Second))))
            Memory.tell(&Observer::onUnordered, {First, &Second});
    }
}

void Runtime::launchGraph() {
  if (Called[Role::Target])
    access(*Called[Role::Target], Agent::Runtime, false);
  // Each launch makes the graph's allocations anew, at the same addresses.
  for (const Object &Each : Memory.objects())
    if ((Each.Is == Object::Foreign ||
         Each.resource() == api::Resource::PoolMemory) &&
        Memory.recorded(Each).Is == Status::Released)
      Memory.changeStatus(Each).Is = Status::Doubtful;
  Caller.noteUnseenKernels();
  Memory.Blank.clear();
  const Graph *Launched = graphOf(Called.valueOf(Role::Target));
  if (!Launched || Launched->IsPartial)
    Memory.Now.Queued.finishAll();
  if (!Launched)
    return;
  Memory.Now.Queued.advance(Called.Stream);
  for (const Graph::Node &Part : Launched->Nodes)
    for (Operation Each : Part.Does) {
      if (Each.By == Agent::Runtime)
        continue;
      Memory.tell(&Observer::onReplay, {Called, Each});
      if (Each.Writes)
        Memory.fill(Memory.plus(Memory.pointer(*Each.On),
                                Each.Bytes.Begin.constant().value_or(0)),
                    Each.By == Agent::Transfer && Each.Bytes.Size
                        ? Each.Bytes.Size->constant().value_or(Unbounded)
                        : Unbounded,
                    Memory.unseen("a graph writes it"));
      Each.At = Memory.here();
      Each.Stream = Called.Stream;
      Each.Guard = nullptr;
      if (!Launched->IsPartial)
        Memory.enqueue(Each);
    }
}

} // namespace cudalint::host
