#include "transforms/actions/functions/Excision.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/BuiltinDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "transforms/actions/functions/Boundary.h"
#include "transforms/actions/functions/FunctionKinds.h"
#include "transforms/actions/functions/Portability.h"
#include "transforms/legality/Aliasing.h"
#include "transforms/legality/InPlace.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"
#include <map>

namespace mlir::assist {

/// A larger table is not written out a second time.
constexpr int64_t kMaxCopiedElements = 64;

bool endsBlock(Operation *op) {
  return !op->getNextNode() &&
         (op->hasTrait<OpTrait::IsTerminator>() || isUnknownOp(op));
}

static bool isConstant(Operation *op) {
  return op && op->hasTrait<OpTrait::ConstantLike>() &&
         !isBackedByBuffer(op->getResult(0));
}

static bool isLargeTable(Value constant) {
  auto type = dyn_cast<ShapedType>(constant.getType());
  SplatElementsAttr splat;
  return type && type.hasStaticShape() &&
         type.getNumElements() > kMaxCopiedElements &&
         !matchPattern(constant, m_Constant(&splat));
}

static Operation *ownerOf(Value value) {
  Operation *definer = value.getDefiningOp();
  return definer ? definer : value.getParentBlock()->getParentOp();
}

static SmallVector<Value> inSourceOrder(ArrayRef<Value> values) {
  std::multimap<std::pair<unsigned, unsigned>, Value> byPlace;
  for (Value value : values) {
    auto result = dyn_cast<OpResult>(value);
    const SourceOp *origin = originOf(ownerOf(value));
    byPlace.insert({{origin ? origin->number : UINT_MAX,
                     result ? result.getResultNumber()
                            : cast<BlockArgument>(value).getArgNumber()},
                    value});
  }
  return llvm::to_vector(llvm::make_second_range(byPlace));
}

bool Excision::holds(Operation *op) const {
  Operation *top = ops.front()->getBlock()->findAncestorOpInBlock(*op);
  return top && ops.contains(top);
}

FunctionType Excision::type() const {
  return FunctionType::get(host->getContext(), ValueRange(inputs).getTypes(),
                           ValueRange(outputs).getTypes());
}

bool Excision::isUsedOutside(Value value) const {
  return !llvm::all_of(value.getUsers(),
                       [&](Operation *user) { return holds(user); });
}

void Excision::findReturnedConstants() {
  llvm::SetVector<Value> reached;
  for (Operation *op : ops)
    for (Value result : op->getResults())
      if (!isConstant(op) && isUsedOutside(result))
        reached.insert(result);
  for (size_t i = 0; i < reached.size(); ++i) {
    Value value = reached[i];
    Operation *owner = ownerOf(value);
    if (!isa<TensorType>(value.getType()))
      continue;
    if (isConstant(owner))
      returnedConstants.insert(owner);
    // An op that has a constant as its init writes a copy.
    if (!holds(owner) || isa<DestinationStyleOpInterface>(owner))
      continue;
    if (isa<CallOpInterface>(owner))
      reached.insert_range(owner->getOperands());
    else
      reached.insert_range(storageSourcesOf(value));
  }
}

void Excision::takeOps(ArrayRef<Operation *> selection) {
  ops.insert_range(selection.drop_back(endsBlock(selection.back())));
  findReturnedConstants();
  // Some users need to see that their operand is a constant.
  SmallPtrSet<Operation *, 8> staying;
  for (Operation *op : ops)
    if (isConstant(op) &&
        (isUsedOutside(op->getResult(0)) || returnedConstants.contains(op)))
      staying.insert(op);
  ops.set_subtract(staying);
}

void Excision::findInputsAndOutputs() {
  llvm::SetVector<Value> used;
  for (Operation *top : ops) {
    top->walk<WalkOrder::PreOrder>([&](Operation *op) {
      for (Value operand : op->getOperands())
        if (!holds(ownerOf(operand)))
          used.insert(operand);
    });
    for (Value result : top->getResults())
      if (isUsedOutside(result))
        outputs.push_back(result);
  }
  for (Value value : inSourceOrder(used.getArrayRef())) {
    if (isConstant(value.getDefiningOp()) &&
        !returnedConstants.contains(value.getDefiningOp()) &&
        !(isLargeTable(value) && isUsedOutside(value)))
      constants.push_back(value.getDefiningOp());
    else
      inputs.push_back(value);
  }
}

llvm::Error Excision::proveOpsPortable() const {
  for (NamedAttribute mode : modesOf(host))
    if (!holdsForAPart(mode))
      return refuse("the attribute {0} of @{1} may change what its ops do",
                    mode.getName().strref(),
                    SymbolTable::getSymbolName(host).strref());
  for (Operation *top : ops) {
    Operation *bound = nullptr;
    top->walk([&](Operation *op) {
      if (!bound &&
          !(isUnknownOp(op) ? isInBareFunction(top) : isPortable(op, top)))
        bound = op;
    });
    if (bound)
      return refuse("{0} {1}may depend on the ops around it",
                    writtenName(bound),
                    isUnknownOp(bound) ? "is opaque, and " : "");
    if (llvm::Error error = checkDefinesNoSymbol(top))
      return error;
  }
  return llvm::Error::success();
}

llvm::Error Excision::proveTypesCanCross() const {
  for (Value value : llvm::concat<const Value>(inputs, outputs)) {
    Type type = value.getType();
    if (isUnknownType(type))
      return refuse(
          "the type of {0} is not known, since only opaque ops use it",
          describe(value));
    bool isData =
        isLlvmDataType(type) ||
        (isa<BuiltinDialect>(type.getDialect()) && !isa<OpaqueType>(type));
    bool isPassedAlready = isa<BlockArgument>(value) &&
                           value.getParentBlock()->isEntryBlock() &&
                           value.getParentBlock()->getParentOp() == host;
    if (!isData && !isPassedAlready)
      return refuse("it is not known whether a call may pass {0}, a {1}",
                    describe(value), type);
  }
  return checkCalleeType(host, type());
}

/// With identity layouts at function boundaries, upstream casts a view in place
/// of copying it if its offset is 0 and the identity's strides are dynamic.
static bool mayLoseItsStrides(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type || type.getRank() < 2 ||
      ShapedType::isStaticShape(type.getShape().drop_front()))
    return false;
  llvm::SetVector<Value> reached;
  reached.insert(value);
  for (size_t i = 0; i < reached.size(); ++i) {
    auto slice = reached[i].getDefiningOp<tensor::ExtractSliceOp>();
    if (!slice)
      reached.insert_range(storageSourcesOf(reached[i]));
    else if (areAllConstantIntValue(slice.getMixedOffsets(), 0))
      return true;
  }
  return false;
}

llvm::Error Excision::proveMemoryLasts() const {
  for (Operation *allocation : stackAllocationsIn(ops.getArrayRef())) {
    Value buffer = allocation->getResult(0);
    if (!isPrivateTo(buffer, host) || llvm::any_of(outputs, [&](Value output) {
          return underlyingBuffer(output) == buffer;
        }))
      return refuse("{0} is on the stack, and may be used after the new "
                    "function has returned",
                    describe(buffer));
  }
  for (Operation *top : ops) {
    Value addressed;
    top->walk([&](memref::ExtractAlignedPointerAsIndexOp address) {
      Value buffer = underlyingBuffer(address.getSource());
      if (holds(ownerOf(buffer)) &&
          !buffer.getDefiningOp<memref::GetGlobalOp>() &&
          !llvm::is_contained(outputs, buffer))
        addressed = buffer;
    });
    if (addressed)
      return refuse(
          "the address of {0} is taken, and buffer deallocation would "
          "free it when the new function returns",
          describe(addressed));
  }
  bool hasUnknownOp = llvm::any_of(ops, [](Operation *top) {
    return top
        ->walk(
            [](Operation *op) { return WalkResult(failure(isUnknownOp(op))); })
        .wasInterrupted();
  });
  for (Operation *constant : returnedConstants)
    if (holds(constant))
      return refuse("the constant {0} may be returned, and bufferization would "
                    "let the caller write to it",
                    describe(constant));
  DenseSet<Value> returned;
  for (Value output : outputs) {
    if (hasUnknownOp && isLlvmDataType(output.getType()))
      return refuse("{0} may point to what an opaque op has put on the stack",
                    describe(output));
    if (!isa<BaseMemRefType>(output.getType()))
      continue;
    // Upstream's deallocation returns a copy of any other memref.
    Value buffer = underlyingBuffer(output);
    auto allocation = buffer.getDefiningOp<memref::AllocOp>();
    if (!allocation || !holds(allocation) || !returned.insert(buffer).second)
      return refuse("{0} is no new buffer, so buffer deallocation would return "
                    "a copy of it; select its users too",
                    describe(output));
  }
  for (ArrayRef<Value> values :
       {ArrayRef<Value>(inputs), ArrayRef<Value>(outputs)})
    for (Value value : values)
      if (mayLoseItsStrides(value))
        return refuse("{0} is a slice with rows of a dynamic length, which "
                      "bufferization may take for contiguous across a call; "
                      "select the slice together with its users",
                      describe(value));
  auto crossings = [](ArrayRef<Value> values) {
    return llvm::map_to_vector(
        values, [](Value value) { return Crossing{value, value}; });
  };
  return proveBuffersUnaffected(ops.getArrayRef(), crossings(inputs),
                                crossings(outputs));
}

// Upstream's bufferizer takes the results of a call to be apart.
llvm::Error Excision::proveOutputsApart() const {
  DenseMap<Value, Value> sharers;
  for (Value output : outputs) {
    llvm::SetVector<Value> reached;
    reached.insert(output);
    for (size_t i = 0; i < reached.size(); ++i) {
      Value value = reached[i];
      if (!isa<TensorType>(value.getType()))
        continue;
      if (auto [other, isFirst] = sharers.try_emplace(value, output); !isFirst)
        return refuse("{0} and {1} may share memory, which bufferization would "
                      "not see through a call; select their users too",
                      describe(other->second), describe(output));
      // An op whose init is still needed writes a copy.
      Operation *owner = ownerOf(value);
      if (!holds(owner) ||
          (isa<OpResult>(value) && isa<DestinationStyleOpInterface>(owner)))
        continue;
      if (isa<CallOpInterface>(owner))
        reached.insert_range(owner->getOperands());
      else
        reached.insert_range(storageSourcesOf(value));
    }
  }
  return llvm::Error::success();
}

/// Whether the operand has to be an affine dimension or symbol.
static bool mustBeAffine(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    return use.getOperandNumber() < loop.getNumControlOperands();
  if (isa<affine::AffineStoreOp>(op) && use.getOperandNumber() == 0)
    return false;
  return use.get().getType().isIndex() &&
         writtenName(op).starts_with("affine.") &&
         !isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp,
              affine::AffineDelinearizeIndexOp, affine::AffineLinearizeIndexOp,
              affine::AffineYieldOp>(op);
}

// Within the new function, the inputs are symbols, which serve anywhere. A
// call's result is one only at the top of an affine scope.
llvm::Error Excision::proveIndicesStayAffine() const {
  if (ops.front()->getParentOp()->hasTrait<OpTrait::AffineScope>())
    return llvm::Error::success();
  for (Value output : outputs) {
    llvm::SetVector<Value> reached;
    reached.insert(output);
    for (size_t i = 0; i < reached.size(); ++i) {
      Value value = reached[i];
      // The size of a memref may be a symbol because of how that was made.
      if (!isa<BaseMemRefType>(value.getType()) && !affine::isValidDim(value))
        continue;
      for (OpOperand &use : value.getUses()) {
        if (holds(use.getOwner()))
          continue;
        if (mustBeAffine(use))
          return refuse("{0} gives {1} an affine index, which the result of a "
                        "call cannot do here",
                        describe(output), describe(use.getOwner()));
        reached.insert_range(use.getOwner()->getResults());
      }
    }
  }
  return llvm::Error::success();
}

llvm::Error Excision::proveValidAlone() const {
  auto fill = [&](OpBuilder &builder, ValueRange arguments) {
    IRMapping mapping;
    mapping.map(inputs, arguments);
    for (Operation *op : llvm::concat<Operation *const>(constants, ops))
      builder.clone(*op, mapping);
  };
  if (auto objection =
          verifyInTrialFunction(host->getContext(), type().getInputs(), fill))
    return refuse("{0} cannot stand in a function of its own: {1}",
                  objection->subject, objection->message);
  return llvm::Error::success();
}

llvm::Expected<Excision> Excision::prove(const Site &site) {
  Excision excision;
  if (llvm::Error error = findHost(site).moveInto(excision.host))
    return error;
  excision.takeOps(site.selection());
  if (llvm::all_of(excision.ops, isConstant))
    return refuse("{0} is a constant; select the ops that use it",
                  describe(site.op));
  if (llvm::Error error = checkNoHiddenUses(site, excision.ops.getArrayRef()))
    return error;
  excision.findInputsAndOutputs();
  for (auto proof :
       {&Excision::proveOpsPortable, &Excision::proveTypesCanCross,
        &Excision::proveMemoryLasts, &Excision::proveOutputsApart,
        &Excision::proveIndicesStayAffine, &Excision::proveValidAlone})
    if (llvm::Error error = (excision.*proof)())
      return error;
  return excision;
}

} // namespace mlir::assist
