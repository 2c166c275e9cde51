#include "transforms/actions/tidying/Stems.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/Unit.h"
#include "transforms/writeback/ConstantNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace mlir::assist {

std::string asName(StringRef text) {
  constexpr size_t kLongest = 32;
  std::string name;
  for (char c : text)
    if (llvm::isAlnum(c) || !StringRef(name).ends_with("_"))
      name += llvm::isAlnum(c) ? c : '_';
  // A path such as model/layer1/conv says most at its end.
  StringRef rest = StringRef(name).rtrim('_');
  while (rest.size() > kLongest && rest.contains('_'))
    rest = rest.split('_').second;
  return rest.ltrim("_0123456789").take_front(kLongest).str();
}

static StringRef lastWordOf(Operation *op) {
  return writtenName(op).rsplit('.').second;
}

static bool isConstant(Operation *op) {
  return op->hasTrait<OpTrait::ConstantLike>();
}

static bool isZero(Value value) {
  return matchPattern(value, m_AnyZeroFloat()) || matchPattern(value, m_Zero());
}

/// Whether it is zero, or an element of an input that is all zeros.
static bool isZeroInBody(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto op =
      argument ? dyn_cast<linalg::GenericOp>(argument.getOwner()->getParentOp())
               : nullptr;
  return isZero(op ? op.getMatchingOpOperand(argument)->get() : value);
}

/// For a body that computes nothing.
static StringRef stemOfCopy(linalg::LinalgOp op) {
  if (op.getNumDpsInputs() == 0 || op.getNumDpsInits() == 0)
    return "filled";
  AffineMap from = op.getIndexingMapsArray().front(),
            to = op.getIndexingMapsArray().back();
  return from == to                                   ? "copy"
         : from.isPermutation() && to.isPermutation() ? "transposed"
                                                      : "broadcast";
}

static std::string stemOfBody(linalg::LinalgOp op) {
  SmallVector<std::string> steps;
  bool converts = false;
  for (Operation &step : op.getBlock()->without_terminator()) {
    if (isa<CastOpInterface>(step))
      converts = true;
    else if (isa<tensor::ExtractOp>(step))
      return "gathered";
    else if (!isConstant(&step) && !isa<linalg::IndexOp>(step))
      steps.push_back(stemOf(&step));
  }
  if (steps.empty())
    return (converts ? "converted" : stemOfCopy(op)).str();
  if (op.getNumReductionLoops() > 0 && steps.back() == "add")
    return llvm::is_contained(steps, "mul") ? "dot" : "sum";
  steps.erase(llvm::unique(steps), steps.end());
  // Of a long body, a function such as exp says more than the arithmetic.
  if (steps.size() > 2)
    for (Operation &step : llvm::reverse(*op.getBlock()))
      if (writtenName(&step).starts_with("math."))
        return stemOf(&step);
  llvm::erase(steps, "cond");
  return steps.empty() ? "cond" : llvm::join(ArrayRef(steps).take_back(2), "_");
}

std::string stemOf(Operation *op) {
  if (isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(op))
    return stemOfBody(cast<linalg::LinalgOp>(op));
  StringRef word = lastWordOf(op);
  for (StringRef key : {"callee", "name", "global_name"})
    if (auto symbol = op->getAttrOfType<SymbolRefAttr>(key))
      if (std::string name = asName(symbol.getLeafReference()); !name.empty())
        return name;
  if (auto elementwise = dyn_cast<linalg::ElementwiseOp>(op))
    word = stringifyElementwiseKind(elementwise.getKind());
  bool isMax = llvm::is_contained({"maximumf", "maxnumf"}, word);
  if (isMax && llvm::any_of(op->getOperands(), isZeroInBody))
    return "relu";
  std::string name = asName(
      llvm::StringSwitch<StringRef>(writtenName(op))
          .Case("affine.apply", "offset")
          .Case("affine.min", "size")
          .Case("scf.if", "chosen")
          .StartsWith("linalg.conv_", "conv")
          .StartsWith("linalg.depthwise_conv_", "depthwise")
          .StartsWith("linalg.pooling_", "pooled")
          .Default(llvm::StringSwitch<StringRef>(word)
                       .Cases({"addf", "addi", "fadd"}, "add")
                       .Cases({"subf", "subi", "fsub"}, "sub")
                       .Cases({"mulf", "muli", "fmul"}, "mul")
                       .Cases({"divf", "divsi", "divui", "fdiv"}, "div")
                       .Cases({"remf", "remsi", "remui"}, "rem")
                       .Cases({"maximumf", "maxnumf", "maxsi", "maxui"}, "max")
                       .Cases({"minimumf", "minnumf", "minsi", "minui"}, "min")
                       .Cases({"cmpf", "cmpi", "icmp", "fcmp"}, "cond")
                       .Cases({"powf", "fpowi", "ipowi"}, "pow")
                       .Cases({"absf", "absi"}, "abs")
                       .Cases({"andi", "ori", "xori", "negf"}, word.drop_back())
                       .Cases({"for", "forall", "while", "parallel"}, "loop")
                       .Case("insert_slice", "inserted")
                       .Case("transfer_write", "written")
                       .Case("getelementptr", "address")
                       .Default(word)));
  return name.empty() ? "value" : name;
}

static std::string stemOfConstant(Value value) {
  Attribute constant;
  matchPattern(value, m_Constant(&constant));
  std::string type;
  llvm::raw_string_ostream(type) << value.getType();
  if (auto integer = dyn_cast_if_present<IntegerAttr>(constant);
      integer && value.getType().isIntOrIndex()) {
    if (value.getType().isInteger(1))
      return integer.getValue().isZero() ? "false" : "true";
    return "c" +
           llvm::toString(integer.getValue(), 10,
                          !value.getType().isUnsignedInteger()) +
           (value.getType().isIndex() ? "" : "_" + type);
  }
  if (const Unit *unit = Unit::around(value.getDefiningOp()))
    if (auto words = namesForConstant(*unit, value); !words.empty())
      return words.front();
  constexpr double kLargestShown = 1e6;
  if (auto real = dyn_cast_if_present<FloatAttr>(constant);
      real && isa<FloatType>(value.getType()) && real.getValue().isInteger() &&
      std::abs(real.getValueAsDouble()) <= kLargestShown)
    return "c" + std::to_string(int64_t(real.getValueAsDouble())) + "_" + type;
  return "";
}

bool isLoopCounter(Value value) {
  auto loop =
      dyn_cast<LoopLikeOpInterface>(value.getParentBlock()->getParentOp());
  auto counters = loop && isa<BlockArgument>(value)
                      ? loop.getLoopInductionVars()
                      : std::nullopt;
  return counters && llvm::is_contained(*counters, value);
}

static StringRef stemOfArgument(BlockArgument argument) {
  Operation *owner = argument.getOwner()->getParentOp();
  if (auto op = dyn_cast<linalg::LinalgOp>(owner))
    return argument.getArgNumber() < op.getNumDpsInputs() ? "in"
           : op.getNumReductionLoops() > 0                ? "acc"
                                                          : "out";
  if (isa<scf::ForallOp>(owner))
    return "shared";
  if (isa<tensor::PadOp, tensor::GenerateOp>(owner))
    return "index";
  return isa<LoopLikeOpInterface>(owner) ? "acc" : "";
}

/// A buffer is known by the op that computes its contents.
static std::string stemOfBuffer(Value buffer) {
  Operation *first = nullptr;
  for (OpOperand &use : buffer.getUses()) {
    auto user = dyn_cast<linalg::LinalgOp>(use.getOwner());
    if (user && user.isDpsInit(&use) && !isa<linalg::FillOp>(user) &&
        (!first || (first->getBlock() == user->getBlock() &&
                    user->isBeforeInBlock(first))))
      first = user;
  }
  return first ? stemOf(first) + "_buffer" : "";
}

/// A loop's result is known by the op that computes it.
static std::string stemOfLoopResult(LoopLikeOpInterface loop, OpResult result) {
  ValueRange yielded = loop.getYieldedValues();
  Operation *last = result.getResultNumber() < yielded.size()
                        ? yielded[result.getResultNumber()].getDefiningOp()
                        : nullptr;
  if (!last || !loop->isProperAncestor(last))
    return "loop";
  if (auto slice = dyn_cast<tensor::InsertSliceOp>(last);
      slice && slice.getSource().getDefiningOp())
    last = slice.getSource().getDefiningOp();
  std::string stem = isa<LoopLikeOpInterface>(last) ? stemOf(last->getResult(0))
                                                    : stemOf(last);
  return stem == "add" || stem == "fma" ? "sum" : stem;
}

std::string stemOf(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op)
    return stemOfArgument(cast<BlockArgument>(value)).str();
  if (isConstant(op))
    return stemOfConstant(value);
  if (isa<memref::AllocOp, memref::AllocaOp>(op))
    return stemOfBuffer(value);
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    return stemOfLoopResult(loop, cast<OpResult>(value));
  if (isa<tensor::EmptyOp, linalg::FillOp>(op) || derivationOf(value).source)
    return "";
  return stemOf(op);
}

Derivation derivationOf(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op || isUnknownOp(op) || op->getNumOperands() == 0)
    return {};
  Value source = op->getOperand(0);
  StringRef name = lastWordOf(op);
  auto shaped = dyn_cast<ShapedType>(value.getType());
  if (APInt index; isa<tensor::DimOp, memref::DimOp>(op))
    return {source, matchPattern(op->getOperand(1), m_ConstantInt(&index))
                        ? "dim" + llvm::toString(index, 10, false)
                        : "dim"};
  if (llvm::is_contained({"expand_shape", "collapse_shape", "reshape",
                          "shape_cast", "reinterpret_cast"},
                         name) &&
      shaped && shaped.hasRank())
    return {source, std::to_string(shaped.getRank()) + "d"};
  if (isa<CastOpInterface>(op) && value.getType().isIntOrIndexOrFloat()) {
    std::string type;
    llvm::raw_string_ostream(type) << value.getType();
    return {source, type};
  }
  StringRef word =
      llvm::StringSwitch<StringRef>(name)
          .Cases({"extract_slice", "subview"}, "tile")
          .Case("cast", "cast")
          .Case("pad", "padded")
          .Case("to_buffer", "buffer")
          .Case("to_tensor", "tensor")
          .Cases({"load", "extract", "transfer_read"}, shaped ? "vec" : "elem")
          .Default("");
  if (word.empty() || !isa<ShapedType>(source.getType()))
    return {};
  return {source, word.str()};
}

static StringRef wordFor(OpOperand &use) {
  Operation *user = use.getOwner();
  unsigned number = use.getOperandNumber();
  if (user->hasTrait<OpTrait::ReturnLike>())
    return "result";
  if (auto loop = dyn_cast<scf::ForOp>(user))
    return std::array{"lower", "upper", "step", "init"}[std::min(number, 3U)];
  if (auto loop = dyn_cast<affine::AffineForOp>(user))
    return number < loop.getNumControlOperands() ? "bound" : "init";
  if (auto op = dyn_cast<DestinationStyleOpInterface>(user)) {
    if (op.isDpsInit(&use))
      return isa<TensorType>(use.get().getType()) ? "init" : "output";
    if (isa<linalg::ConvolutionOpInterface>(user))
      return number == 0 ? "input" : number == 1 ? "filter" : "zero_point";
    if (op.getNumDpsInputs() == 2)
      return number == 0 ? "lhs" : "rhs";
  }
  Type type = use.get().getType();
  if (isa<BaseMemRefType>(type))
    return hasEffect<MemoryEffects::Write>(user, use.get()) ? "output"
                                                            : "input";
  if (number == 0 && type.isInteger(1) &&
      llvm::is_contained({"if", "select", "cond_br"}, lastWordOf(user)))
    return "cond";
  if (user->getNumOperands() == 2 && user->getNumResults() == 1 &&
      user->getOperand(1 - number).getType() == type)
    return number == 0 ? "lhs" : "rhs";
  if (type.isIndex() && isa<tensor::EmptyOp, memref::AllocOp>(user))
    return "size";
  return type.isIndex() ? "index" : "input";
}

Role roleOf(Value value) {
  // A graph region may have a cycle of views.
  constexpr int kMostViews = 8;
  for (int views = 0; views < kMostViews && !value.use_empty(); ++views) {
    // The first use in the text is the last in MLIR's list.
    OpOperand *best = nullptr;
    auto weight = [&](OpOperand &use) {
      Operation *user = use.getOwner();
      return isa<tensor::DimOp, memref::DimOp, memref::DeallocOp>(user) ? 0
             : isa<linalg::FillOp>(user) || user->getNumRegions() == 0  ? 1
                                                                        : 2;
    };
    for (OpOperand &use : value.getUses())
      if (!best || weight(use) >= weight(*best))
        best = &use;
    Operation *user = best->getOwner();
    Value result = user->getNumResults() == 1 ? user->getResult(0) : Value();
    if (!result || result.use_empty() || derivationOf(result).source != value ||
        isa<ShapedType>(value.getType()) != isa<ShapedType>(result.getType()) ||
        isa<VectorType>(result.getType()))
      return {user, wordFor(*best)};
    value = result;
  }
  return {};
}

} // namespace mlir::assist
