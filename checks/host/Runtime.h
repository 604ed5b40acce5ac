#ifndef CUDA_LINT_CHECKS_HOST_RUNTIME_H
#define CUDA_LINT_CHECKS_HOST_RUNTIME_H

#include "checks/host/World.h"

namespace cudalint::host {

/// What the runtime needs of the code that calls it.
class Client {
public:
  virtual ~Client() = default;
  /// The address of the device's instance of a symbol.
  virtual Value instanceOnDevice(link::GlobalRef Symbol) = 0;
  /// An access that device code makes itself.
  virtual void touch(const Access &Use) = 0;
  virtual void launch(const Call &Called) = 0;
  virtual void callBack(const Call &Called) = 0;
  /// Kernels run that are not known.
  virtual void noteUnseenKernels() = 0;
  /// Whether the code looks at what the call returns.
  virtual bool usesResult() const = 0;
  /// Whether a variable of any call under way points to the object.
  virtual bool holds(const Object &Resource) const = 0;
};

/// Carries out one call of a function in the API tables.
class Runtime {
public:
  Runtime(World &Memory, Client &Caller, const api::Function &Callee,
          llvm::ArrayRef<Argument> Arguments);

  Runtime(World &Memory, Client &Caller, Call Called)
      : Memory(Memory), Caller(Caller), Called(std::move(Called)) {}

  /// The result, if the tables say what it is.
  Value run();
  const Call &call() const { return Called; }

private:
  // Runtime.cpp
  /// Its type is none if the struct has no such field.
  Argument fieldOf(const Argument &Struct, llvm::StringRef Path);
  void addFields(api::Role From);
  void addPositions();
  Queue queue() const;
  void useOperands();
  Value perform();
  /// Tells of an access, and notes it for the queue if the device makes it.
  void access(const Operand &Used, Agent By, bool Writes,
              std::optional<Polynomial> Size = std::nullopt,
              bool Updates = false);
  void deliver(api::Role Into, const Value &Result);
  void configure();
  void describeDevice();

  // Order.cpp
  void order();
  void group();
  void message();

  // Graphs.cpp
  Object &createHandle();
  Graph *graphOf(const Value &Handle);
  bool certainlyExists(const Graph::Node &Each) const;
  void beginCapture();
  void endCapture();
  const Object *memoryOfNode();
  void addNode();
  void addEdges();
  void deriveGraph(const Object &New);
  void launchGraph();

  // Resources.cpp
  Value acquire();
  bool isLost(const Object &Old) const;
  void reset();
  void describe(const Value &Made);
  void map();
  Value onDevice(const Value &Symbol);

  // Transfers.cpp
  void transfer();
  void moveContents(const Value &Destination, const Operand *From);
  void queueTransfer(const Value &Destination, const Operand *From);
  void transferBatch();
  void compute();
  void useDescriptor(const Operand &Used);
  bool scalesOutput(size_t Index) const;

  World &Memory;
  Client &Caller;
  Call Called;
  /// The accesses of this call that the device makes later.
  llvm::SmallVector<Operation, 2> Queued;
};

} // namespace cudalint::host

#endif
