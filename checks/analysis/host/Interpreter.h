#ifndef CUDA_LINT_CHECKS_ANALYSIS_HOST_INTERPRETER_H
#define CUDA_LINT_CHECKS_ANALYSIS_HOST_INTERPRETER_H

#include "checks/analysis/CallGraph.h"
#include "checks/analysis/host/Facts.h"
#include "checks/analysis/host/Observer.h"
#include "checks/analysis/host/Types.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace cudalint::host {

/// What the roots of one translation unit share.
struct Unit {
  const Program &Code;
  Callees &Known;
  CallGraph &Graph;
  llvm::ArrayRef<Observer *> Observers;
  /// The file is compiled with a default stream for each host thread.
  bool PerThreadStreams = false;
  /// Functions that some root has followed to their end.
  llvm::DenseSet<const clang::FunctionDecl *> Followed{};
  /// Functions that were not finished within the steps that they were worth.
  llvm::DenseSet<const clang::FunctionDecl *> Costly{};
  /// Steps spent inside each function, its callees included.
  llvm::DenseMap<const clang::FunctionDecl *, uint64_t> Spent{};
};

/// A call whose arguments have been evaluated.
struct Invocation {
  const clang::Expr *Written = nullptr;
  /// Null if it is not known.
  const clang::FunctionDecl *Callee = nullptr;
  Value This;
  llvm::SmallVector<Argument, 6> Arguments;
  /// Where a struct that is returned goes.
  Value Into;
  /// For a destructor, which no expression calls.
  clang::SourceLocation At;

  clang::SourceLocation location() const {
    return Written ? Written->getBeginLoc() : At;
  }
};

/// Follows one root function and all that it calls and launches. Branches are
/// taken one after the other and joined; the observers see what happens.
class Interpreter {
public:
  explicit Interpreter(Unit &Shared) : Shared(Shared), AST(Shared.Code.ast()) {}

  /// False if the step budget kept part of the root from being followed.
  bool run(const clang::FunctionDecl &Root);

private:
  friend class Containers;
  friend class Runtime;
  friend class Summaries;

  /// Where break and continue lead.
  struct Exit {
    size_t Cleanups;
    bool IsLoop;
    State Broken, Continued;
  };
  struct Frame {
    const clang::FunctionDecl *Function = nullptr;
    Value This, Result;
    size_t Cleanups = 0;
    llvm::SmallDenseMap<const clang::ValueDecl *, Value, 4> Variables{};
    llvm::SmallVector<const Object *, 8> Owned;
    llvm::SmallVector<Exit *, 4> Exits;
    /// Paths that have jumped ahead to a label or a case.
    llvm::SmallDenseMap<const clang::Stmt *, State, 2> Waiting{};
    llvm::SmallDenseMap<const clang::OpaqueValueExpr *, Value, 1> Opaque{};
    State Returned;
    /// Where pointers to its variables were stored in a caller's.
    llvm::SmallVector<std::pair<Value, Place>, 0> Lent;
  };
  struct Cleanup {
    Value Address;
    clang::QualType Type;
    clang::SourceLocation At;
    /// A temporary that lives as long as the reference bound to it.
    bool Extended = false;
  };
  /// The kernel, or device function as a root, that is being followed.
  struct DeviceRun {
    const Launch *Under = nullptr;
    unsigned PathDepth = 0;
    llvm::DenseMap<const clang::VarDecl *, const Object *> SharedVariables{};
    std::vector<Operation> Touched;
    /// Local and shared objects whose addresses were left in global memory.
    llvm::SmallVector<std::pair<const Object *, Place>, 1> Published;
  };
  struct Loop {
    const clang::Stmt *Whole, *Declaration;
    const clang::Expr *Condition;
    const clang::Stmt *Element, *Body;
    const clang::Expr *Increment;
    bool TestsFirst = true;
  };

  // Statements.cpp
  void execute(const clang::Stmt *Code);
  void executeScoped(const clang::Stmt *Code);
  /// Goes on where the condition holds, and returns the other path.
  State branch(const clang::Expr *Condition, bool OfLoop = false);
  State split(const Integer &Condition, bool OfLoop = false);
  void executeIf(const clang::IfStmt &If);
  void executeSwitch(const clang::SwitchStmt &Switch);
  void executeLoop(const Loop &Parts);
  void executeReturn(const clang::ReturnStmt &Return);
  void runDestructors(size_t CleanupsKept);
  void jump(State &To, size_t CleanupsKept);
  void executeUnknown(const clang::Stmt &Code);

  // Variables.cpp
  void declare(const clang::VarDecl &Variable);
  Value addressOf(const clang::ValueDecl &Named);
  Value addressOfGlobal(const clang::VarDecl &Variable, bool OnDevice);
  void constructGlobals();
  Value variable(const clang::VarDecl &Declared);
  Value temporary(clang::QualType Type, clang::SourceLocation At);
  void endScope(size_t CleanupsKept, bool FullExpression = false);

  // Accesses.cpp
  /// A value of which nothing is known but its type.
  Value unknown(clang::QualType Type, unsigned Marks = 0);
  Value typed(const Reading &Found, clang::QualType Type,
              Space Lies = Space::Unknown);
  /// Like load and store, but no access of the program's.
  Value peek(const Value &Address, clang::QualType Type);
  void poke(const Value &Address, clang::QualType Type, const Value &Stored);
  Value load(const Value &Address, clang::QualType Type, const clang::Expr *At);
  void store(const Value &Address, clang::QualType Type, const Value &Stored,
             const clang::Expr *At);
  void copyObject(const Value &To, const Value &From, clang::QualType Type,
                  const clang::Expr *At);
  /// An access by the code that is being followed, on the host or the device.
  void touch(const Value &Address, std::optional<Integer> Size, bool Writes,
             const clang::Expr *At, bool Coordinated = false);
  Operation operationOf(const Access &Made);
  void enqueue(Operation Queued, Work State::*Into = &State::Queued);

  // Expressions.cpp
  /// The value of a scalar; the address of an lvalue or a struct.
  Value evaluate(const clang::Expr *Code);
  Value evaluateName(const clang::DeclRefExpr &Name);
  Value evaluateMember(const clang::MemberExpr &Member);
  Value evaluateCast(const clang::CastExpr &Cast);
  Value toBase(Value Address, const clang::CastExpr &Cast);
  Value evaluateConditional(const clang::AbstractConditionalOperator &Choice,
                            const Value *Into = nullptr);
  Value loadChoice(const clang::Expr &Lvalue);
  Value evaluateLogical(const clang::Expr &Condition);
  Value evaluateUnknown(const clang::Expr &Code);
  /// What evaluating one or the other gives, after the paths have joined.
  Value either(State Otherwise, clang::QualType Type,
               llvm::function_ref<Value(bool First)> Evaluate);

  // Arithmetic.cpp
  Value evaluateUnary(const clang::UnaryOperator &Operator);
  Value evaluateBinary(const clang::BinaryOperator &Operator);
  Value evaluateSizeof(const clang::UnaryExprOrTypeTraitExpr &Sizeof);
  Value combine(clang::BinaryOperatorKind Kind, const Value &Left,
                const Value &Right, clang::QualType Type,
                const clang::Expr &At);
  Value combineNumbers(clang::BinaryOperatorKind Kind, const Value &Left,
                       const Value &Right, clang::QualType Type,
                       const clang::Expr &At);
  Value compare(clang::BinaryOperatorKind Kind, const Value &Left,
                const Value &Right, clang::QualType Operands);
  Value displace(const Value &Base, const Value &Index, clang::QualType Element,
                 const clang::Expr &At);
  Value convert(Value From, clang::QualType To, const clang::Expr &At);
  Integer truth(const Value &Tested);

  // Construction.cpp
  void initialise(const Value &Into, clang::QualType Type,
                  const clang::Expr *With);
  void initialiseList(const Value &Into, const clang::Expr &List,
                      llvm::ArrayRef<clang::Expr *> Parts);
  void initialiseClosure(const Value &Into, const clang::LambdaExpr &Lambda);
  void construct(const Value &Into, const clang::CXXConstructExpr &Made);
  void initialiseMembers(const clang::CXXConstructorDecl &Constructor);
  void noteShallowCopy(const clang::CXXMethodDecl &Copier, const Value &From,
                       const clang::Expr &At);
  void destroy(const Value &Address, clang::QualType Type,
               clang::SourceLocation At);
  void destroyMembers(const clang::CXXRecordDecl &Class, const Value &Address,
                      clang::SourceLocation At);
  Value allocate(clang::QualType Element, const Value *Count,
                 clang::SourceLocation At);
  Value evaluateNew(const clang::CXXNewExpr &New);
  void deleteObject(const Value &Pointer, clang::QualType Type, bool IsArray,
                    const clang::Expr *Written, clang::SourceLocation At);
  /// The class that the object at an address was built as.
  const clang::CXXRecordDecl *dynamicClass(const Value &Address);

  // Calls.cpp
  Value evaluateCall(const clang::CallExpr &Call, const Value &Into = {});
  Value invoke(const Invocation &Made);
  /// Follows a body; empty if that is not worth its steps.
  std::optional<Value> tryToEnter(const clang::FunctionDecl &Body,
                                  const Invocation &Made);
  Value enter(const clang::FunctionDecl &Body, const Invocation &Made);
  void bindCaptures(const clang::CXXRecordDecl &Closure);
  /// Calls with arguments that a library has taken by reference.
  Value forward(const clang::FunctionDecl &Callee, const Value &This,
                llvm::ArrayRef<Argument> Arguments, const clang::Expr *Written,
                const Value &Into = {});
  Value callUnseen(const Invocation &Made);
  /// Forgets what code that is not followed may change.
  void forgetWorld(bool PrivateGlobalsToo);
  bool isTelling(const Value &Given) const;

  // Builtins.cpp
  std::optional<Value> callBuiltin(const Invocation &Made);
  std::optional<Value> threadCoordinate(const clang::Expr &Base,
                                        llvm::StringRef Axis);

  // Kernels.cpp
  void launchChevrons(const clang::CUDAKernelCallExpr &Written);
  void launchThrough(const Call &Made);
  std::array<Value, 3> extents(const Value &Dim3);
  void launch(Launch &Made);
  void runKernel(const Launch &Made);
  Lane laneOf(const Value &Stream) const;

  // Threads.cpp
  Value callThrough(const Argument &Callable,
                    llvm::ArrayRef<Argument> Arguments, const clang::Expr &At);
  void startThread(const Argument &Callable, llvm::ArrayRef<Argument> Arguments,
                   const clang::Expr &At);
  /// Follows what runs beside the current path, and keeps nothing of it.
  void aside(llvm::function_ref<void()> Follow);

  // Roots.cpp
  /// Tells of the resources that this path leaves the root without releasing.
  void findLeaks(const Value &Result);

  bool isOwnVariable(const Value &Pointer) const {
    return Pointer.space() == Space::Local &&
           Pointer.Target->Is == Object::Variable &&
           Pointer.Target->Made.Within == World.Stack;
  }
  bool onDevice() const { return Device != nullptr; }
  Space stackSpace() const { return onDevice() ? Space::Local : Space::Host; }
  int64_t sizeOf(clang::QualType Type) const { return host::sizeOf(AST, Type); }
  /// Counts a step; false if the path has ended or the budget is spent.
  bool step() {
    if (++Steps > StepLimit)
      World.Now.Reachable = false;
    return World.Now.Reachable;
  }
  template <typename Fact>
  void tell(void (Observer::*Hook)(const Fact &), const Fact &Met) {
    if (World.Now.Reachable)
      for (Observer *Each : Shared.Observers) {
        const Stopwatch Watch(Each->Seconds);
        (Each->*Hook)(Met);
      }
  }

  Unit &Shared;
  clang::ASTContext &AST;
  Memory World;
  Frame *Top = nullptr;
  DeviceRun *Device = nullptr;
  std::vector<Cleanup> Cleanups;

  uint64_t Steps = 0, StepLimit = 0, Budget = 0;
  unsigned CallDepth = 0, LoopDepth = 0, Operations = 0;
  bool Exhausted = false;
  /// The root is main, so globals start with their initial values.
  bool WholeProgram = false;
  /// Code that was not followed may have changed shared, or any, globals.
  bool UnseenCodeRan = false, SkippedCodeRan = false;
  bool SkippedKernelRan = false;

  llvm::DenseMap<std::pair<const clang::VarDecl *, unsigned>, const Object *>
      Globals;
  /// The globals that another file can name, and those that it cannot.
  std::vector<const Object *> SharedGlobals, PrivateGlobals;
  std::vector<const Object *> Resources;
  llvm::DenseMap<uint64_t, const Object *> ForeignObjects;
  llvm::DenseSet<uint64_t> TestedAtoms;
  /// The highest shared-memory limit set for each kernel; null stands for any.
  llvm::SmallDenseMap<const clang::FunctionDecl *, int64_t, 4> OptedIn;
  std::deque<CallSite> Sites;
  std::deque<Place> Places;
  std::deque<Division> Divisions;
};

} // namespace cudalint::host

#endif
