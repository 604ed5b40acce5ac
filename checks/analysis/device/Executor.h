#ifndef CUDA_LINT_CHECKS_ANALYSIS_DEVICE_EXECUTOR_H
#define CUDA_LINT_CHECKS_ANALYSIS_DEVICE_EXECUTOR_H

#include "checks/analysis/Program.h"
#include "checks/analysis/device/Locals.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace cudalint::device {

/// What the launch says about some bytes of a kernel's parameter.
struct KnownArgument {
  unsigned Parameter;
  int64_t Offset, Size;
  const Term *Value;
};

/// Runs a kernel once for all of its threads, and writes down what they do.
///
/// An expression gives a term: an address if it is an lvalue, a struct or an
/// array, and its value otherwise.
class Executor {
public:
  Executor(const Program &Code, Trace &Run)
      : Code(Code), AST(Code.ast()), Run(Run), Make(Run.Make), Memory(Run),
        Here(Run.root()) {}

  void execute(const clang::FunctionDecl &Kernel,
               llvm::ArrayRef<KnownArgument> Arguments);

private:
  struct Frame {
    const clang::FunctionDecl *Function = nullptr;
    const Frame *Caller = nullptr;
    const Call *Calls = nullptr;
    unsigned Depth = 0;
    llvm::SmallDenseMap<const clang::ValueDecl *, const Term *, 16> Addresses{
        0};
    const Term *This = nullptr, *Result = nullptr;
    llvm::SmallVector<const Path *> Returns;
    /// The threads that have left the innermost loop or switch, or its round.
    const Path *Broken = nullptr, *Continued = nullptr;
    unsigned Jumps = 0;
  };

  struct Loop {
    const clang::Stmt *Whole;
    const clang::Expr *Condition;
    const clang::Stmt *Body;
    const clang::Expr *Step = nullptr;
    /// Declarations before the condition and before the body.
    const clang::Stmt *Head = nullptr, *Element = nullptr;
    bool TestsLast = false;
  };

  /// A local that changes from round to round, by Step if that is known.
  struct Carried {
    Slot Where;
    const Term *Value, *Step;
    Region *Target;
  };

  /// A call's operands, evaluated.
  struct Operands {
    const clang::Expr *At;
    const clang::FunctionDecl *Callee;
    const Term *Object = nullptr;
    const clang::Expr *ObjectWritten = nullptr;
    llvm::SmallVector<const clang::Expr *, 4> Written;
    llvm::SmallVector<const Term *, 4> Values;
  };

  // Statements.cpp
  bool step();
  void abandon();
  void run(const clang::Stmt *Code);
  void runBlock(const clang::CompoundStmt &Block);
  void runIf(const clang::IfStmt &If);
  void runSwitch(const clang::SwitchStmt &Switch);
  void runReturn(const clang::ReturnStmt &Return);
  void runAssembly(const clang::AsmStmt &Assembly);
  void declare(const clang::VarDecl &Variable);
  void leave(const Path *Entry, size_t ReturnsBefore, const clang::Stmt *At);

  // Loops.cpp
  void runLoop(const Loop &Parts);
  const Term *enterRound(const Loop &Parts, Path::Reason Which);
  void runRound(const Loop &Parts);
  bool affordsRound(unsigned Round, unsigned Steps, size_t FirstEvent) const;
  void findCarried(llvm::SmallVectorImpl<Carried> &Found, size_t FirstChange,
                   unsigned FirstInnerRegion, bool WithSteps);
  void summarise(const Loop &Parts, llvm::SmallVectorImpl<Carried> &State,
                 unsigned FirstInnerRegion, bool Countable);
  void forget(const Carried &Local);

  // Expressions.cpp
  const Term *evaluate(const clang::Expr *E);
  const Term *evaluateOther(const clang::Expr *E);
  const Term *condition(const clang::Expr *E);
  const Term *variable(const clang::DeclRefExpr &Use);
  const Term *member(const clang::MemberExpr &Member);
  const Term *builtinField(const clang::Expr *Object, llvm::StringRef Field);
  const Term *builtinTriple(const clang::ValueDecl &Variable);
  const Term *integer(const llvm::APSInt &Value);
  const Term *convert(const clang::CastExpr &Cast);
  const Term *choose(const clang::AbstractConditionalOperator &Choice,
                     bool Loaded);
  const Term *valueOf(const clang::Expr *LValue);
  const Term *baseClass(const clang::CastExpr &Cast, const Term *Address);

  // Operators.cpp
  const Term *unary(const clang::UnaryOperator &Operator);
  const Term *binary(const clang::BinaryOperator &Operator);
  const Term *logical(const clang::BinaryOperator &Operator);
  const Term *update(const clang::CompoundAssignOperator &Operator);
  const Term *compare(clang::BinaryOperatorKind Kind, const Term *Left,
                      const Term *Right);
  const Term *arithmetic(clang::BinaryOperatorKind Kind, clang::QualType Type,
                         const Term *Left, const Term *Right,
                         const clang::Expr *At);
  const Term *advance(const Term *Pointer, clang::QualType Element,
                      const Term *Index);
  const Term *fit(const Term *Value, clang::QualType Type);
  void noteWidening(const clang::Expr *Narrow, const Term *Value,
                    int64_t CastSize = 0);

  // Storage.cpp
  int64_t sizeOf(clang::QualType Type) const;
  const Term *fieldOf(const Term *Object, const clang::FieldDecl &Field);
  const Term *allocate(clang::QualType Type,
                       const clang::ValueDecl *Name = nullptr);
  const Term *hold(const Term *Value, clang::QualType Type);
  const Term *global(const clang::VarDecl &Variable);
  const Term *typed(const Term *Bytes, clang::QualType Type,
                    const clang::ValueDecl *Name = nullptr);
  const Term *load(const Term *Address, clang::QualType Type,
                   const clang::Expr *At);
  void store(const Term *Address, clang::QualType Type, const Term *Value,
             const clang::Expr *At);
  const Term *loadBytes(const Term *Address, int64_t Size, bool Volatile,
                        const clang::Expr *At, int64_t Alignment = 1);
  void storeBytes(const Term *Address, int64_t Size, const Term *Value,
                  const clang::Expr *At, int64_t Alignment = 1);
  void copy(const Term *To, const Term *From, clang::QualType Type,
            const clang::Expr *ToWritten, const clang::Expr *FromWritten);
  void initialise(const Term *Address, clang::QualType Type,
                  const clang::Expr *Init);
  void initialiseList(const Term *Address, clang::QualType Type,
                      llvm::ArrayRef<clang::Expr *> Inits,
                      const clang::FieldDecl *UnionField);
  const Term *basePart(const Term *Object, const clang::CXXRecordDecl &Derived,
                       clang::QualType Base);
  void clobber(const Term *Address, bool ForGood);
  void releasePointees(const Region &Holder);
  Event &emit(Event::Type Kind, const clang::Stmt *At,
              const Term *Address = nullptr, const Term *Value = nullptr);

  // Calls.cpp
  const Term *call(const clang::CallExpr &Written);
  void construct(const Term *Address, const clang::CXXConstructExpr &Written);
  void destroy(const clang::VarDecl &Variable);
  const Term *closure(const clang::LambdaExpr &Lambda);
  const Term *invoke(const Operands &Given);
  const Term *enter(const clang::FunctionDecl &Function, const Operands &Given);
  void bindCaptures(const clang::CXXRecordDecl &Closure);
  void runInitialisers(const clang::CXXConstructorDecl &Constructor);
  const Term *unseen(const Operands &Given, bool MayLock);
  const Term *resultOf(const Operands &Given, const Term *Value);

  // Library.cpp
  const Term *library(const Operands &Given);
  const Term *intrinsic(const Operands &Given, llvm::StringRef Name);
  const Term *warpOperation(const Operands &Given, llvm::StringRef Name);
  const Term *integerFunction(const Operands &Given, llvm::StringRef Name);
  const Term *group(const Operands &Given, llvm::StringRef Name);
  const Term *pureFunction(const Operands &Given);
  const Term *builtin(Op Kind, unsigned Axis);
  const Term *threadRank();
  const Term *triple(Op Kind);

  const Program &Code;
  clang::ASTContext &AST;
  Trace &Run;
  Terms &Make;
  Locals Memory;
  /// The threads that run the code at hand.
  const Path *Here;
  Frame *Top = nullptr;
  llvm::DenseMap<const void *, const Term *> Outside;
  unsigned Nesting = 0, Summarising = 0, Barriers = 0;
  bool Locked = false;
  /// Whether every tile so far is a part of the block itself, if there is one.
  std::optional<bool> TilesSplitBlock;
  /// Takes the events that no thread meets.
  Event Unreached;
};

} // namespace cudalint::device

#endif
