// Where variables and temporaries lie, and when they begin and end.

#include "checks/analysis/host/Interpreter.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cudalint::host {

static void describe(Object &Storage, const VarDecl &Declared, int64_t Size) {
  Storage.Is = Object::Variable;
  Storage.Declaration = &Declared;
  Storage.SizeIsTyped = true;
  if (Size > 0)
    Storage.Size = Size;
}

Value Interpreter::variable(const VarDecl &Declared) {
  Object &Storage =
      World.create(Object::Variable, stackSpace(), Declared.getLocation(),
                   {Value::Uninitialised, 0, 1, Declared.getLocation()});
  describe(Storage, Declared, sizeOf(Declared.getType()));
  Top->Owned.push_back(&Storage);
  return Top->Variables[&Declared] = Value::pointer(Storage);
}

Value Interpreter::temporary(QualType Type, SourceLocation At) {
  Object &Storage = World.create(Object::Temporary, stackSpace(), At);
  Top->Owned.push_back(&Storage);
  return Value::pointer(Storage);
}

void Interpreter::declare(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage() || isShared(Variable))
    return;
  const size_t Outer = Cleanups.size();
  const QualType Type = Variable.getType();
  const Expr *Start = Variable.getInit();
  if (Type->isReferenceType()) {
    const Value Referent = Start ? evaluate(Start) : Value();
    Top->Variables[&Variable] = Referent;
    return endScope(Outer, true);
  }

  const bool InResult = Variable.isNRVOVariable() && Top->Result.Target;
  const Value Address =
      InResult ? Top->Variables[&Variable] = Top->Result : variable(Variable);
  if (InResult)
    World.fill(Address, sizeOf(Type),
               {Value::Uninitialised, 0, 1, Variable.getLocation()});
  if (Start)
    initialise(Address, Type, Start);
  endScope(Outer, true);
  if (!InResult)
    Cleanups.push_back({Address, Type, Variable.getLocation()});
}

void Interpreter::endScope(size_t CleanupsKept, bool FullExpression) {
  SmallVector<Cleanup, 0> Extended;
  while (Cleanups.size() > CleanupsKept) {
    Cleanup Due = std::move(Cleanups.back());
    Cleanups.pop_back();
    if (FullExpression && Due.Extended) {
      Extended.push_back(std::move(Due));
    } else if (World.Now.Reachable) {
      destroy(Due.Address, Due.Type, Due.At);
      World.destroy(*Due.Address.Target);
    }
  }
  llvm::append_range(Cleanups, llvm::reverse(Extended));
}

Value Interpreter::addressOf(const ValueDecl &Named) {
  if (auto Local = Top->Variables.find(&Named); Local != Top->Variables.end())
    return Local->second;
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable)
    return {};
  if (isShared(*Variable)) {
    if (!onDevice())
      return {};
    const Object *&Known = Device->SharedVariables[Variable];
    if (!Known) {
      Object &Storage = World.discover(Space::Shared);
      Storage.Made = World.here(Variable->getLocation());
      describe(Storage, *Variable, sizeOf(Variable->getType()));
      Known = &Storage;
    }
    return Value::pointer(*Known);
  }
  if (Variable->hasLocalStorage() && !Variable->getType().isConstQualified())
    return {};

  // On the other side's parse, a function for both sides shows the wrong body.
  const auto *ForDevice = Top->Function->getAttr<CUDADeviceAttr>();
  const bool WrongSide = !onDevice() && AST.getLangOpts().CUDAIsDevice &&
                         ForDevice && !ForDevice->isImplicit();
  if (WrongSide && isSymbol(*Variable))
    return {};
  const Value Address = addressOfGlobal(*Variable, onDevice());
  return Variable->getType()->isReferenceType()
             ? peek(Address, Variable->getType())
             : Address;
}

static Space spaceOf(const VarDecl &Global, bool OnDevice) {
  if (isManaged(Global))
    return Space::Managed;
  if (isSymbol(Global))
    return OnDevice ? Space::Device : Space::Placeholder;
  // Another file may define it as a symbol, and a C++ parse hides that too.
  const bool MayBeSymbol =
      !Global.hasDefinition() || !Global.getASTContext().getLangOpts().CUDA;
  return OnDevice || MayBeSymbol ? Space::Unknown : Space::Host;
}

static bool isConstant(const VarDecl &Variable) {
  const QualType Type =
      Variable.getASTContext().getBaseElementType(Variable.getType());
  const auto *Class = Type->getAsCXXRecordDecl();
  return Type.isConstQualified() && !Type.isVolatileQualified() &&
         !isSymbol(Variable) &&
         !(Class && Class->hasDefinition() && Class->hasMutableFields());
}

static bool isPrivate(const VarDecl &Global) {
  const SourceManager &Sources = Global.getASTContext().getSourceManager();
  return Global.isStaticLocal() || !Global.isExternallyVisible() ||
         llvm::all_of(Global.redecls(), [&](const VarDecl *Each) {
           return Sources.isInMainFile(Each->getLocation()) &&
                  !Each->hasExternalStorage();
         });
}

static bool needsCodeToStart(const VarDecl &Global) {
  return Global.getInit() &&
         !Global.getInit()->isConstantInitializer(
             Global.getASTContext(), Global.getType()->isReferenceType());
}

Value Interpreter::addressOfGlobal(const VarDecl &Variable, bool OnDevice) {
  const VarDecl *Defined = Variable.getDefinition();
  const VarDecl &Global = Defined ? *Defined : Variable;
  const Space In = spaceOf(Global, OnDevice);
  const Object *&Known =
      Globals[{Global.getCanonicalDecl(), static_cast<unsigned>(In)}];
  if (Known)
    return Value::pointer(*Known);
  Object &Storage = World.discover(In);
  Known = &Storage;
  Storage.Made = {Global.getLocation()};
  describe(Storage, Global, sizeOf(Global.getType()));
  const Value Address = Value::pointer(Storage);

  const bool Constant = isConstant(Global), Private = isPrivate(Global);
  if (!Constant)
    (Private ? PrivateGlobals : SharedGlobals).push_back(&Storage);
  const bool Untouched =
      WholeProgram && !SkippedCodeRan && (Private || !UnseenCodeRan) &&
      Global.hasDefinition() &&
      (In == Space::Host ||
       (!SkippedKernelRan && (In == Space::Device || In == Space::Managed)));
  const Expr *Start = Global.getAnyInitializer();
  if (Start && (Start->isValueDependent() || Start->containsErrors()))
    return Address;
  if (Constant && Start && Global.getType()->isIntegralOrEnumerationType()) {
    // Following the initialiser keeps its sizeof; Clang knows more functions.
    Expr::EvalResult Folded;
    if (!Start->EvaluateAsInt(Folded, AST))
      return Address;
    Value Number = Shared.Code.isUserCode(Global.getLocation()) &&
                           !Global.isStaticDataMember()
                       ? evaluate(Start)
                       : Value();
    if (!Number.constant())
      Number = Value::number(Folded.Val.getInt().extOrTrunc(64).getSExtValue(),
                             Global.getLocation());
    poke(Address, Global.getType(), Number);
  } else if ((Untouched || (Constant && Start)) && !needsCodeToStart(Global)) {
    DeviceRun Initialiser;
    llvm::SaveAndRestore Side(Device,
                              In == Space::Device ? &Initialiser : nullptr);
    World.fill(Address, Unbounded, Value::number(0, Global.getLocation()));
    if (Start)
      initialise(Address, Global.getType(), Start);
  }
  World.settle(Storage);
  return Address;
}

void Interpreter::constructGlobals() {
  SmallVector<const Decl *> Left(llvm::reverse(AST.getTraversalScope()));
  while (!Left.empty()) {
    const Decl *Each = Left.pop_back_val();
    if (isa<TranslationUnitDecl>(Each) ||
        (isa<NamespaceDecl, LinkageSpecDecl>(Each) &&
         Shared.Code.isUserCode(Each->getLocation()))) {
      const SmallVector<const Decl *> Inner(cast<DeclContext>(Each)->decls());
      llvm::append_range(Left, llvm::reverse(Inner));
    }
    const auto *Global = dyn_cast<VarDecl>(Each);
    if (!Global || !Shared.Code.isUserCode(Global->getLocation()) ||
        !Global->getInit() || Global->getInit()->containsErrors() ||
        isSymbol(*Global) || !needsCodeToStart(*Global))
      continue;
    const size_t Outer = Cleanups.size();
    const Value Address = addressOfGlobal(*Global, false);
    World.fill(Address, Unbounded, Value::number(0, Global->getLocation()));
    initialise(Address, Global->getType(), Global->getInit());
    endScope(Outer);
  }
}

} // namespace cudalint::host
