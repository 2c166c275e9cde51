// Approximate math.
//
//   %e = math.exp %x          %q = arith.divf %e, %total
// becomes a polynomial that vectorizes, and a product with 1 / %total.
//
// The results differ within the stated bounds, so only a request applies it.

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "transforms/actions/linalg/GenericEditing.h"
#include "transforms/actions/math/Approximations.h"
#include "transforms/legality/VectorForm.h"
#include "transforms/reading/OpaqueOps.h"
#include "transforms/reading/WrittenAttributes.h"

namespace mlir::assist {

namespace {
struct Approximation {
  StringLiteral name;
  /// The most that a result is off, in units in the last place.
  int ulps;
  bool (*fits)(Operation *op);
  Value (*build)(Rewriter &rewriter, Operation *op);
};
} // namespace

/// Null unless the op gives one float, or a vector of them.
static FloatType floatTypeOf(Operation *op) {
  if (op->getNumResults() != 1 || isa<TensorType>(op->getResultTypes()[0]))
    return nullptr;
  return dyn_cast<FloatType>(getElementTypeOrSelf(op->getResult(0)));
}

static std::string stemOf(Value value, StringRef otherwise) {
  ValueName name = nameOf(value);
  return (name && !name.isNumbered() ? name.base : otherwise).str();
}

template <typename Op> static bool isFunction(Operation *op) {
  return isa<Op>(op) && isa_and_present<Float32Type, Float16Type, BFloat16Type>(
                            floatTypeOf(op));
}

/// Narrower floats go through f32.
template <Value (Formula::*Function)(Value)>
static Value buildFunction(Rewriter &rewriter, Operation *op) {
  Location loc = helperLocation(op);
  Value x = op->getOperand(0);
  Type type = x.getType(), wide = rewriter.getF32Type();
  if (auto vector = dyn_cast<VectorType>(type))
    wide = vector.clone(wide);
  if (wide != type) {
    x = arith::ExtFOp::create(rewriter, loc, wide, x);
    suggestName(x, op->getOperand(0), "f32");
  }
  Formula formula(rewriter, loc, wide,
                  stemOf(op->getResult(0), op->getName().stripDialect()));
  Value result = (formula.*Function)(x);
  return wide == type ? result
                      : arith::TruncFOp::create(rewriter, loc, type, result);
}

/// Whether `value` may change from one iteration of `loop` to the next. For a
/// linalg op, that is the loop `dim`.
static bool varies(Value value, Operation *loop, unsigned dim) {
  llvm::SetVector<Value> reached;
  reached.insert(value);
  for (size_t i = 0; i < reached.size(); ++i) {
    Value source = reached[i];
    if (!loop->isAncestor(source.getParentBlock()->getParentOp()))
      continue;
    auto structured = dyn_cast<LinalgOp>(loop);
    Operation *definer = source.getDefiningOp();
    if (auto index = dyn_cast_if_present<linalg::IndexOp>(definer)) {
      if (index.getDim() == dim)
        return true;
    } else if (definer) {
      if (!isPure(definer) || definer->getNumRegions() > 0)
        return true;
      reached.insert_range(definer->getOperands());
    } else if (!structured ||
               source.getParentBlock() != structured.getBlock() ||
               structured
                   .getMatchingIndexingMap(structured.getMatchingOpOperand(
                       cast<BlockArgument>(source)))
                   .isFunctionOfDim(dim)) {
      return true;
    }
  }
  return false;
}

/// The loop that runs along the output in memory, or else the innermost.
static unsigned fastLoopOf(LinalgOp op) {
  if (op.isAllParallelLoops() && op.getNumDpsInits() > 0)
    for (AffineExpr last :
         op.getIndexingMapsArray().back().getResults().take_back())
      if (auto loop = dyn_cast<AffineDimExpr>(last))
        return loop.getPosition();
  return op.getNumLoops() - 1;
}

/// A division pays to replace if one reciprocal serves many iterations.
static bool isRepeatedDivision(Operation *op) {
  if (!isa<arith::DivFOp>(op) ||
      !isa_and_present<Float32Type, Float64Type>(floatTypeOf(op)) ||
      matchPattern(op->getOperand(0), m_OneFloat()))
    return false;
  Operation *loop = op->getParentOp();
  while (loop && !isa<LinalgOp, LoopLikeOpInterface>(loop))
    loop = loop->getParentOp();
  if (!loop)
    return false;
  auto structured = dyn_cast<LinalgOp>(loop);
  unsigned dim = structured ? fastLoopOf(structured) : 0;
  return varies(op->getOperand(0), loop, dim) &&
         !varies(op->getOperand(1), loop, dim);
}

static Value buildDivision(Rewriter &rewriter, Operation *op) {
  Location loc = helperLocation(op);
  Value x = op->getOperand(0), divisor = op->getOperand(1);
  if (APFloat value(0.0); matchPattern(divisor, m_ConstantFloat(&value))) {
    APFloat inverse = APFloat::getOne(value.getSemantics()) / value;
    if (inverse.isNormal()) {
      Value reciprocal = createScalarOrSplatConstant(
          rewriter, loc, divisor.getType(), inverse);
      suggestName(reciprocal, "per_" + stemOf(divisor, "divisor"));
      return arith::MulFOp::create(rewriter, loc, x, reciprocal);
    }
  }
  return Formula(rewriter, loc, x.getType(), stemOf(divisor, "divisor"))
      .divide(x, divisor);
}

/// The operand of a sum or difference that is a product with no other use.
static OpOperand *productIn(Operation *op) {
  if (!isa<arith::AddFOp, arith::SubFOp>(op) ||
      !isa_and_present<Float32Type, Float64Type>(floatTypeOf(op)))
    return nullptr;
  // `vectorize` and `split-reduction` need to see a reduction's own op.
  if (auto structured = dyn_cast<LinalgOp>(op->getParentOp());
      structured && structured.getNumReductionLoops() > 0)
    for (unsigned index : llvm::seq(structured.getNumDpsInits()))
      if (OpOperand *term = reducedTerm(structured, index);
          term && term->getOwner() == op)
        return nullptr;
  for (OpOperand &operand : op->getOpOperands())
    if (auto product = operand.get().getDefiningOp<arith::MulFOp>();
        product && product->hasOneUse() &&
        product->getBlock() == op->getBlock())
      return &operand;
  return nullptr;
}

static Value buildFma(Rewriter &rewriter, Operation *op) {
  Location loc = helperLocation(op);
  OpOperand *use = productIn(op);
  auto product = use->get().getDefiningOp<arith::MulFOp>();
  Value factor = product.getLhs(),
        addend = op->getOperand(1 - use->getOperandNumber());
  if (isa<arith::SubFOp>(op)) {
    Value &subtracted = use->getOperandNumber() == 1 ? factor : addend;
    Value negated = arith::NegFOp::create(rewriter, loc, subtracted);
    suggestName(negated, subtracted, "negated");
    subtracted = negated;
  }
  auto fma =
      math::FmaOp::create(rewriter, loc, factor, product.getRhs(), addend);
  absorb(fma, product);
  return fma;
}

/// Contraction comes first, before the others bring products of their own.
static constexpr Approximation kApproximations[] = {
    {"FMA", 0, [](Operation *op) { return productIn(op) != nullptr; },
     buildFma},
    {"exp", 4, isFunction<math::ExpOp>, buildFunction<&Formula::exp>},
    {"log", 2, isFunction<math::LogOp>, buildFunction<&Formula::log>},
    {"tanh", 4, isFunction<math::TanhOp>, buildFunction<&Formula::tanh>},
    {"erf", 4, isFunction<math::ErfOp>, buildFunction<&Formula::erf>},
    {"rsqrt", 2, isFunction<math::RsqrtOp>, buildFunction<&Formula::rsqrt>},
    {"division", 5, isRepeatedDivision, buildDivision}};

using Targets = SmallVector<std::pair<Operation *, const Approximation *>>;

/// The ops of an unknown op may mean something else there.
static Targets targetsIn(Operation *root) {
  Targets targets;
  for (const Approximation &approximation : kApproximations)
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op->getNumRegions() > 0 && (isOpaque(op) || !op->isRegistered()))
        return WalkResult::skip();
      if (approximation.fits(op))
        targets.emplace_back(op, &approximation);
      return WalkResult::advance();
    });
  return targets;
}

/// "exp and division within 5 ULP, and FMA"
static std::string describeTargets(const Targets &targets) {
  SmallVector<StringRef> names;
  int ulps = 0;
  for (const Approximation &approximation : kApproximations) {
    if (!llvm::is_contained(llvm::make_second_range(targets), &approximation))
      continue;
    names.push_back(approximation.name);
    ulps = std::max(ulps, approximation.ulps);
  }
  return llvm::join(names, ", ") +
         (ulps ? llvm::formatv(" within {0} ULP", ulps).str() : "");
}

static std::string rewrite(Rewriter &rewriter, Operation *root,
                           const Targets &targets) {
  std::string summary =
      describe(root) + " has approximate " + describeTargets(targets);
  root->getContext()->loadDialect<math::MathDialect>();
  rewriter.addHandle("result", root);
  for (auto [op, approximation] : targets) {
    // The body of a named op is not in the text.
    if (auto named = dyn_cast<LinalgOp>(op->getParentOp()))
      generalize(rewriter, named);
    rewriter.setInsertionPoint(op);
    Value value = approximation->build(rewriter, op);
    Operation *last = value.getDefiningOp();
    last->setDiscardableAttrs(writtenAttributes(op));
    suggestName(value, op->getResult(0), "");
    rewriter.nameSuccessor(op, last);
    rewriter.replaceOp(op, value);
  }
  return summary;
}

static llvm::Expected<Plan> plan(Operation *op, const Options &) {
  Targets targets = targetsIn(op);
  if (targets.empty() && op->walk([](linalg::SoftmaxOp) {
                             return WalkResult::interrupt();
                           }).wasInterrupted())
    return refuse(
        "a linalg.softmax does not show its exp; `decompose` it first");
  if (targets.empty())
    return refuse("{0} has no exp, log, tanh, erf or rsqrt of a scalar or "
                  "vector of f32, f16 or bf16, no repeated division, and no "
                  "product to contract",
                  describe(op));
  return Plan{llvm::formatv("Approximate {0} ({1})", describeTargets(targets),
                            describe(op)),
              [op, targets](Rewriter &rewriter) {
                return rewrite(rewriter, op, targets);
              }};
}

/// Nearly any arithmetic has a product to contract, so that alone is no reason.
static Presets presets(Operation *op) {
  return presetIf((op->getNumRegions() == 0 || isa<LinalgOp>(op)) &&
                  llvm::any_of(targetsIn(op), [](auto target) {
                    return target.second->ulps > 0;
                  }));
}

static bool worksOn(Operation *op) {
  return isa<LinalgOp, linalg::SoftmaxOp, LoopLikeOpInterface,
             FunctionOpInterface, scf::IfOp, arith::DivFOp, arith::AddFOp,
             arith::SubFOp>(op) ||
         isa_and_present<math::MathDialect>(op->getDialect());
}

Action approximateMathAction() {
  return {
      .id = "approximate-math",
      .title = "Approximate math",
      .description =
          "Replaces math in the op by arithmetic that vectorizes. Nothing else "
          "applies it. The bounds are in units in the last place (ULP) of the "
          "true result, over the whole range. An operand that is infinite, NaN "
          "or a signed zero gives what it gave, and infinity counts as next to "
          "the largest float. f16 and bf16 functions go through f32.\n\n| Op | "
          "Types | Bound |\n|---|---|---|\n| `math.exp` | f32, f16, bf16 | 4 "
          "ULP; a result below 2e-38 may be 0 |\n| `math.tanh`, `math.erf` | "
          "f32, f16, bf16 | 4 ULP |\n| `math.log`, `math.rsqrt` | f32, f16, "
          "bf16 | 2 ULP |\n| `arith.divf` in a loop that does not change the "
          "divisor | f32, f64 | 5 ULP, by a reciprocal |\n| A product whose "
          "only use is a sum or difference | f32, f64 | `math.fma`, which "
          "rounds once, so the product cannot overflow |\n\nThe sum of a "
          "linalg reduction is left for `vectorize` to contract.",
      .cursor = "a math op, or a linalg op, loop or function that holds some",
      .refusals = "There is nothing of these kinds.",
      .handles = {"result"},
      .worksOn = worksOn,
      .presets = presets,
      .plan = plan,
      .exactness = Exactness::Approximate};
}

} // namespace mlir::assist
