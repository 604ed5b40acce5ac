// Small library functions whose results the analysis needs.

#include "checks/analysis/host/Interpreter.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudalint::host {
namespace {

enum class Builtin {
  None,
  /// Gives back its first argument.
  Identity,
  Minimum,
  Maximum,
  Ceiling,
  Floor,
  Swap,
  Exchange,
  /// Builds a struct from one argument for each field.
  Fields,
  /// Host algorithms, by what they do to the range that they start at.
  ReadsRange,
  WritesRange,
  CopiesRange,
  Atomic,
  Load,
  StartsThread,
};

Builtin classify(const FunctionDecl &Callee) {
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Callee)) {
    const StringRef Class = plainName(*Constructor->getParent());
    if (Constructor->isCopyOrMoveConstructor() || Callee.param_empty())
      return Builtin::None;
    if (Class == "dim3")
      return Builtin::Fields;
    return Class == "thread" || Class == "jthread" ? Builtin::StartsThread
                                                   : Builtin::None;
  }
  const StringRef Scope = outerNamespace(Callee), Name = plainName(Callee);
  if (isa<CXXMethodDecl>(Callee) || (!Scope.empty() && Scope != "std"))
    return Builtin::None;
  if (Scope.empty() && Name.starts_with("make_"))
    return Builtin::Fields;
  if (Scope.empty() && Name.starts_with("atomic") &&
      !Name.starts_with("atomic_"))
    return Builtin::Atomic;
  return llvm::StringSwitch<Builtin>(Name)
      .Cases({"move", "forward", "addressof", "__builtin_addressof", "as_const",
              "launder", "__builtin_expect", "__builtin_assume_aligned"},
             Builtin::Identity)
      .Cases({"min", "umin"}, Builtin::Minimum)
      .Cases({"max", "umax"}, Builtin::Maximum)
      .Cases({"ceil", "ceilf"}, Builtin::Ceiling)
      .Cases({"floor", "floorf"}, Builtin::Floor)
      .Case("swap", Builtin::Swap)
      .Case("exchange", Builtin::Exchange)
      .Cases({"accumulate", "count", "count_if", "find", "find_if", "equal",
              "all_of", "any_of", "none_of", "min_element", "max_element",
              "inner_product", "is_sorted"},
             Builtin::ReadsRange)
      .Cases({"fill", "fill_n", "iota", "generate", "generate_n", "sort",
              "stable_sort", "reverse", "shuffle"},
             Builtin::WritesRange)
      .Cases({"copy", "copy_n"}, Builtin::CopiesRange)
      .Cases({"__ldg", "__ldca", "__ldcg", "__ldcs"}, Builtin::Load)
      .Cases({"async", "pthread_create"}, Builtin::StartsThread)
      .Default(Builtin::None);
}

} // namespace

std::optional<Value> Interpreter::callBuiltin(const Invocation &Made) {
  const ArrayRef<Argument> Given = Made.Arguments;
  if (Given.empty())
    return std::nullopt;
  const Builtin Is = classify(*Made.Callee);
  const Value &First = Given[0].Is;
  const QualType Type = Given[0].Written->getType();
  auto Scalar = [&](const Argument &Each) {
    return Each.Written->isGLValue() ? peek(Each.Is, Each.Written->getType())
                                     : Each.Is;
  };
  auto TouchRange = [&](const Argument &Start, bool Writes) {
    if (Start.Written->getType()->isPointerType())
      touch(Start.Is, std::nullopt, Writes, Start.Written);
  };

  switch (Is) {
  case Builtin::None:
    return std::nullopt;
  case Builtin::Identity:
    // The std::move of three arguments is the algorithm.
    return Given.size() < 3 ? std::optional(First) : std::nullopt;
  case Builtin::Minimum:
  case Builtin::Maximum: {
    if (Given.size() != 2 || !Type->isArithmeticType())
      return std::nullopt;
    const Value A = Scalar(Given[0]), B = Scalar(Given[1]);
    Value Result = unknown(Made.Written->getType(), Integer::Lost);
    if (A.isNumber() && B.isNumber() && A.constant().value_or(0) >= 0 &&
        B.constant().value_or(0) >= 0) {
      Result.Amount = Is == Builtin::Minimum
                          ? Integer::minimum(A.Amount, B.Amount)
                          : Integer::maximum(A.Amount, B.Amount);
      Result.Sizeof = A.Sizeof ? A.Sizeof : B.Sizeof;
    }
    if (Made.Written->isPRValue())
      return Result;
    Value Holder = temporary(Type, Made.location());
    poke(Holder, Type, Result);
    return Holder;
  }
  case Builtin::Ceiling:
  case Builtin::Floor: {
    Value Result = convert(First, AST.DoubleTy, *Made.Written);
    if (Result.Is == Value::Ratio && !(Result.Second == 1)) {
      const Integer Slack = Is == Builtin::Ceiling ? Result.Second - 1 : 0;
      Result.Amount = Integer::quotient(Result.Amount + Slack, Result.Second);
      Result.Second = 1;
    }
    return Result;
  }
  case Builtin::Swap:
  case Builtin::Exchange: {
    if (Given.size() != 2 || !Type->isScalarType())
      return std::nullopt;
    Value Old = peek(First, Type);
    poke(First, Type, Scalar(Given[1]));
    if (Is == Builtin::Swap)
      poke(Given[1].Is, Type, Old);
    return Old;
  }
  case Builtin::Fields: {
    const RecordDecl *Record = Made.Written->getType()->getAsRecordDecl();
    if (!Record || Record->getNumFields() != Given.size())
      return std::nullopt;
    const Value &Into = Made.This.Target ? Made.This : Made.Into;
    for (const auto [Field, Each] : llvm::zip(Record->fields(), Given))
      poke(member(Into, *Field), Field->getType(), Each.Is);
    return Into;
  }
  case Builtin::CopiesRange:
    TouchRange(Given.back(), true);
    [[fallthrough]];
  case Builtin::ReadsRange:
  case Builtin::WritesRange:
    TouchRange(Given[0], Is == Builtin::WritesRange);
    return std::nullopt;
  case Builtin::Atomic:
  case Builtin::Load:
    if (!Type->isPointerType() || isAggregate(Made.Written->getType()))
      return std::nullopt;
    touch(First, sizeOf(Type->getPointeeType()), Is == Builtin::Atomic,
          Made.Written, Is == Builtin::Atomic);
    if (Is == Builtin::Atomic)
      poke(First, Type->getPointeeType(), Value());
    return unknown(Made.Written->getType(), Integer::Lost);
  case Builtin::StartsThread: {
    // A launch policy, or a thread's identity and attributes, may come first.
    const auto *Callable = llvm::find_if(Given, [](const Argument &Each) {
      const QualType Has = Each.Written->getType();
      return Has->isFunctionType() || Has->isFunctionPointerType() ||
             Has->isRecordType() || Has->isMemberPointerType();
    });
    const bool IsDeferred = Type->isEnumeralType() && First.constant() != 1;
    if (Callable != Given.end() && !IsDeferred)
      startThread(*Callable, {Callable + 1, Given.end()}, *Made.Written);
    return std::nullopt;
  }
  }
  llvm_unreachable("every builtin is handled");
}

std::optional<Value> Interpreter::threadCoordinate(const Expr &Base,
                                                   StringRef Axis) {
  const Expr *Bare = Base.IgnoreParenImpCasts();
  if (const auto *Hidden = dyn_cast<OpaqueValueExpr>(Bare))
    Bare = Hidden->getSourceExpr()->IgnoreParenImpCasts();
  const auto *Name = dyn_cast<DeclRefExpr>(Bare);
  if (!Name || !onDevice() || Axis.size() != 1 || Axis < "x" || Axis > "z" ||
      Shared.Code.isUserCode(Name->getDecl()->getLocation()))
    return std::nullopt;

  const StringRef Variable = plainName(*Name->getDecl());
  const bool IsIndex =
      Variable.ends_with("threadIdx") || Variable.ends_with("blockIdx");
  const bool OfBlock =
      Variable.ends_with("threadIdx") || Variable.ends_with("blockDim");
  if (!IsIndex && !OfBlock && !Variable.ends_with("gridDim"))
    return std::nullopt;
  const unsigned Index = Axis[0] - 'x';
  const Launch *Under = Device->Under;
  const Integer Extent =
      Under ? (OfBlock ? Under->Block : Under->Grid)[Index].Amount
            : Integer::unknown(mix(3, Index * 2 + OfBlock));
  if (!IsIndex)
    return Value::number(Extent);
  return Value::number(
      Extent == 1
          ? 0
          : Integer::unknown(mix(4, Index * 2 + OfBlock), Integer::Thread));
}

} // namespace cudalint::host
