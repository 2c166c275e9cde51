#include "transforms/actions/functions/FunctionKinds.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "transforms/support/Failure.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

namespace mlir::assist {

using LLVM::Linkage;
using LLVM::LLVMFuncOp;

llvm::Error checkCalleeType(FunctionOpInterface caller, FunctionType type) {
  if (!isa<LLVMFuncOp>(caller))
    return llvm::Error::success();
  if (type.getNumResults() > 1)
    return refuse("{0} values are used afterwards, and an llvm.func returns "
                  "only one",
                  type.getNumResults());
  for (Type part :
       llvm::concat<const Type>(type.getInputs(), type.getResults()))
    if (!LLVM::isCompatibleType(part))
      return refuse("an llvm.func cannot take or return {0}", part);
  return llvm::Error::success();
}

FunctionOpInterface buildCallee(OpBuilder &builder, FunctionOpInterface caller,
                                StringRef name, FunctionType type) {
  Location loc = builder.getUnknownLoc();
  auto inheritModes = [&](FunctionOpInterface function) {
    for (NamedAttribute mode : modesOf(caller))
      function->setAttr(mode.getName(), mode.getValue());
    return function;
  };
  if (isa<LLVMFuncOp>(caller)) {
    Type result = type.getNumResults() > 0
                      ? type.getResult(0)
                      : builder.getType<LLVM::LLVMVoidType>();
    auto function = LLVMFuncOp::create(
        builder, loc, name,
        LLVM::LLVMFunctionType::get(result, type.getInputs()),
        Linkage::Internal);
    function.addEntryBlock(builder);
    return inheritModes(function);
  }
  builder.getContext()->loadDialect<func::FuncDialect>();
  auto function = func::FuncOp::create(builder, loc, name, type);
  function.setPrivate();
  function.addEntryBlock();
  return inheritModes(function);
}

Operation *buildCall(OpBuilder &builder, FunctionOpInterface callee,
                     ValueRange arguments) {
  Location loc = builder.getUnknownLoc();
  if (auto function = dyn_cast<LLVMFuncOp>(*callee))
    return LLVM::CallOp::create(builder, loc, function, arguments);
  return func::CallOp::create(builder, loc, cast<func::FuncOp>(*callee),
                              arguments);
}

void buildReturn(OpBuilder &builder, FunctionOpInterface function,
                 ValueRange results) {
  if (isa<LLVMFuncOp>(function))
    LLVM::ReturnOp::create(builder, builder.getUnknownLoc(), results);
  else
    func::ReturnOp::create(builder, builder.getUnknownLoc(), results);
}

static Linkage linkageOf(FunctionOpInterface function) {
  auto linkage = function->getAttrOfType<LLVM::LinkageAttr>(
      isa<LLVMFuncOp>(function) ? "linkage" : "llvm.linkage");
  return linkage ? linkage.getLinkage() : Linkage::External;
}

bool isLocal(FunctionOpInterface function) {
  if (!isa<LLVMFuncOp>(function))
    return function.isPrivate();
  return llvm::is_contained({Linkage::Internal, Linkage::Private},
                            linkageOf(function));
}

bool mayBeReplacedByLinker(FunctionOpInterface function) {
  return !llvm::is_contained({Linkage::External, Linkage::Internal,
                              Linkage::Private, Linkage::LinkonceODR,
                              Linkage::WeakODR, Linkage::AvailableExternally},
                             linkageOf(function));
}

SmallVector<NamedAttribute> modesOf(FunctionOpInterface function) {
  static constexpr StringRef kHarmless[] = {
      "CConv",       "alignment",        "always_inline",  "arg_attrs",
      "dso_local",   "emit_c_interface", "frame_pointer",  "function_type",
      "inline_hint", "linkage",          "memory_effects", "no_inline",
      "no_unwind",   "res_attrs",        "sym_name",       "sym_visibility",
      "tune_cpu",    "unnamed_addr",     "uwtable_kind",   "visibility_",
      "will_return"};
  SmallVector<NamedAttribute> modes;
  for (NamedAttribute attribute : function->getAttrDictionary()) {
    StringRef name = attribute.getName();
    // Lowering hands these on to the llvm.func.
    bool reachesLlvm =
        name.consume_front("llvm.") ||
        (isa<LLVMFuncOp>(function) && !name.contains('.')) ||
        name.starts_with("arm_") ||
        llvm::is_contained(LLVMFuncOp::getAttributeNames(), name);
    if (reachesLlvm && !llvm::is_contained(kHarmless, name))
      modes.push_back(attribute);
  }
  return modes;
}

bool holdsForAPart(NamedAttribute mode) {
  StringRef name = mode.getName();
  name.consume_front("llvm.");
  auto list = dyn_cast<ArrayAttr>(mode.getValue());
  if (name != "passthrough" || !list)
    return name.ends_with("_fp_math") ||
           llvm::is_contained({"denormal_fp_math_f32", "fp_contract",
                               "target_cpu", "target_features", "vscale_range"},
                              name);
  return llvm::all_of(list, [](Attribute entry) {
    if (auto pair = dyn_cast<ArrayAttr>(entry); pair && !pair.empty())
      entry = pair[0];
    auto key = dyn_cast<StringAttr>(entry);
    return key &&
           llvm::is_contained({"min-legal-vector-width", "mustprogress",
                               "no-trapping-math", "nofree", "norecurse",
                               "nosync", "nounwind", "prefer-vector-width",
                               "stack-protector-buffer-size", "target-cpu",
                               "target-features"},
                              key.strref());
  });
}

bool isRuntimeName(StringRef name) {
  llvm::LibFunc function{};
  StringRef printed = name;
  return llvm::TargetLibraryInfoImpl(llvm::Triple())
             .getLibFunc(name, function) ||
         name.starts_with("__") || name.starts_with("_mlir") ||
         name.starts_with("llvm.") || name.starts_with("mlirAsync") ||
         name.starts_with("mgpu") || name == "memrefCopy" ||
         (printed.consume_front("print") && !printed.empty() &&
          llvm::isUpper(printed.front()));
}

/// Such a call returns again into the frame that it was made from.
static bool returnsTwice(LLVM::CallOp call) {
  StringRef name = call.getCallee().value_or("").ltrim('_');
  if (name.ends_with("setjmp") ||
      llvm::is_contained({"getcontext", "savectx", "vfork"}, name))
    return true;
  auto callee = name.empty() ? nullptr
                             : SymbolTable::lookupNearestSymbolFrom<LLVMFuncOp>(
                                   call, call.getCalleeAttr());
  return callee && callee.getPassthrough() &&
         llvm::is_contained(
             *callee.getPassthrough(),
             StringAttr::get(call.getContext(), "returns_twice"));
}

bool isPlainLlvmOp(Operation *op) {
  if (auto scoped = dyn_cast<LLVM::AliasAnalysisOpInterface>(op);
      scoped &&
      (scoped.getAliasScopesOrNull() || scoped.getNoAliasScopesOrNull()))
    return false;
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return call.getTailCallKind() == LLVM::TailCallKind::None &&
           call.getOpBundleOperands().empty() && !returnsTwice(call);
  return isa<LLVM::LoadOp, LLVM::StoreOp, LLVM::AllocaOp, LLVM::AtomicRMWOp,
             LLVM::AtomicCmpXchgOp, LLVM::FenceOp, LLVM::MemcpyOp,
             LLVM::MemmoveOp, LLVM::MemsetOp, LLVM::SDivOp, LLVM::UDivOp,
             LLVM::SRemOp, LLVM::URemOp, LLVM::UnreachableOp>(op);
}

bool isLlvmDataType(Type type) {
  return isa<LLVM::LLVMPointerType, LLVM::LLVMStructType, LLVM::LLVMArrayType>(
      type);
}

} // namespace mlir::assist
