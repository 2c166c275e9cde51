#include "transforms/actions/functions/FunctionKinds.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "transforms/support/Failure.h"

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
  if (isa<LLVMFuncOp>(caller)) {
    Type result = type.getNumResults() > 0
                      ? type.getResult(0)
                      : builder.getType<LLVM::LLVMVoidType>();
    auto function = LLVMFuncOp::create(
        builder, loc, name,
        LLVM::LLVMFunctionType::get(result, type.getInputs()),
        Linkage::Internal);
    function.addEntryBlock(builder);
    return function;
  }
  builder.getContext()->loadDialect<func::FuncDialect>();
  auto function = func::FuncOp::create(builder, loc, name, type);
  function.setPrivate();
  function.addEntryBlock();
  return function;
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

bool isPlainLlvmOp(Operation *op) {
  if (auto scoped = dyn_cast<LLVM::AliasAnalysisOpInterface>(op);
      scoped &&
      (scoped.getAliasScopesOrNull() || scoped.getNoAliasScopesOrNull()))
    return false;
  if (auto call = dyn_cast<LLVM::CallOp>(op))
    return call.getTailCallKind() == LLVM::TailCallKind::None &&
           call.getOpBundleOperands().empty();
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
