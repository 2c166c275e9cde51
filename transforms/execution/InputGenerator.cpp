#include "transforms/execution/InputGenerator.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include <cmath>
#include <set>

namespace mlir::assist {

/// Bounds the dynamic part of an argument.
constexpr double kSmallElements = 5000, kLargeElements = 65536;

InputGenerator::Role InputGenerator::roleOf(Value value) {
  for (OpOperand &use : value.getUses()) {
    Operation *user = use.getOwner();
    if (isa<CastOpInterface>(user) && user->getNumResults() == 1)
      if (Role role = roleOf(user->getResult(0)); role != Role::Number)
        return role;
    if (auto loop = dyn_cast<affine::AffineForOp>(user))
      if (use.getOperandNumber() < loop.getNumControlOperands())
        return llvm::is_contained(loop.getUpperBoundOperands(), value)
                   ? Role::UpperBound
                   : Role::LowerBound;
    auto loop = dyn_cast<LoopLikeOpInterface>(user);
    if (!loop)
      continue;
    auto isIn = [&](const std::optional<SmallVector<OpFoldResult>> &values) {
      return values && llvm::is_contained(*values, OpFoldResult(value));
    };
    if (isIn(loop.getLoopSteps()))
      return Role::Step;
    if (isIn(loop.getLoopUpperBounds()))
      return Role::UpperBound;
    if (isIn(loop.getLoopLowerBounds()))
      return Role::LowerBound;
  }
  return Role::Number;
}

InputGenerator::InputGenerator(const Kernel &kernel, uint64_t seed)
    : signature(kernel.signature), random(seed) {
  auto function = kernel.module.get().lookupSymbol<func::FuncOp>(kEntryName);
  for (auto [index, argument] : llvm::enumerate(signature.arguments)) {
    const ValueType &type = argument.type;
    if (type.kind == ValueType::Scalar && !type.element.semantics)
      slots.push_back(
          {unsigned(index), 0, roleOf(function.getArgument(index))});
    for (auto [d, size] : llvm::enumerate(type.shape))
      if (ShapedType::isDynamic(size))
        slots.push_back({unsigned(index), unsigned(d), Role::Size});
    dynamicRank = std::max<size_t>(
        dynamicRank, llvm::count_if(type.shape, ShapedType::isDynamic));
  }

  std::set<int64_t> found = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 13, 16, 21, 35};
  auto addAround = [&](int64_t value) {
    if (value > 0 && value < 200)
      found.insert({value - 1, value, value + 1});
  };
  kernel.module.get().walk([&](Operation *op) {
    convertsIntegers |=
        isa<arith::TruncIOp, arith::SIToFPOp, arith::UIToFPOp>(op);
    for (Value operand : op->getOperands()) {
      addAround(getConstantIntValue(operand).value_or(0));
      if (auto type = dyn_cast<ShapedType>(operand.getType());
          type && type.hasRank())
        llvm::for_each(type.getShape(), addAround);
    }
  });
  llvm::copy_if(found, std::back_inserter(sizes), [&](int64_t size) {
    return size <= 3 || std::pow(size, dynamicRank) <= kSmallElements;
  });
}

int64_t InputGenerator::get(const Input &input, Slot slot) const {
  const Input::Argument &argument = input.arguments[slot.argument];
  if (slot.role == Role::Size)
    return argument.shape[slot.dimension];
  return signature.arguments[slot.argument].type.element.toInteger(
      argument.values.front());
}

void InputGenerator::set(Input &input, Slot slot, int64_t value) const {
  Input::Argument &argument = input.arguments[slot.argument];
  if (slot.role == Role::Size)
    argument.shape[slot.dimension] = value;
  else
    argument.values = {
        signature.arguments[slot.argument].type.element.fromInteger(value)};
}

Input InputGenerator::blank() {
  Input input{.range = Input::Range(count % rangeCount()),
              .seed = random.bits()};
  for (const Variable &argument : signature.arguments) {
    input.arguments.push_back({argument.type.shape});
    if (argument.type.hasDynamicStrides())
      input.arguments.back().gap = count % 2;
  }
  ++count;
  return input;
}

size_t InputGenerator::rangeCount() const {
  return convertsIntegers ? Input::Wide + 1 : Input::Wide;
}

Input InputGenerator::plain(int64_t size) {
  Input input = blank();
  for (Slot slot : slots)
    set(input, slot,
        slot.role == Role::LowerBound ? 0
        : slot.role == Role::Step     ? 1
                                      : size);
  return input;
}

int64_t InputGenerator::largeSize() const {
  return llvm::bit_floor(uint64_t(
      std::pow(kLargeElements, 1.0 / std::max<size_t>(dynamicRank, 2)) + 0.5));
}

Input InputGenerator::mixed() {
  Input input = blank();
  // Narrow counters go wrong near the ends of their signed and unsigned ranges.
  bool atEdge = random.oneIn(4), signedEdge = !random.oneIn(3);
  bool shareSizes = random.oneIn(3);
  int64_t common = random.pick(sizes);
  for (Slot slot : slots) {
    int64_t value =
        shareSizes && !random.oneIn(4) ? common : random.pick(sizes);
    unsigned width = signature.arguments[slot.argument].type.element.width;
    if (slot.role == Role::Step) {
      // A step that is not positive is fine in a loop that is not reached.
      value = random.pick({0, 1, 2, 2, 3, 3, 4, 5, 7});
    } else if (slot.role != Role::Size) {
      if (atEdge && slot.role == Role::UpperBound && random.oneIn(2))
        value = 0;
      if (atEdge && width == 8 && random.oneIn(2))
        value = random.between(-128, 127);
      else if (atEdge && width <= 32)
        value = signedEdge ? llvm::maxIntN(width) - value : -1 - value;
      else if (slot.role == Role::LowerBound && random.oneIn(3))
        value = 0;
      else if (random.oneIn(6))
        value = -value;
    }
    set(input, slot, value);
  }
  return input;
}

Input InputGenerator::next() {
  const int64_t plainSizes[] = {
      std::min<int64_t>(7, sizes.back()), 0, 1, sizes.back(), 4, 2};
  if (count < std::size(plainSizes))
    return plain(plainSizes[count]);
  if (count > std::size(plainSizes))
    return mixed();
  Input zeros = blank();
  for (Slot slot : slots)
    set(zeros, slot, 0);
  return zeros;
}

std::vector<Input> InputGenerator::stretched(ArrayRef<Input> inputs) const {
  constexpr int64_t kLong = 301;
  auto extents = llvm::make_filter_range(slots, [](Slot slot) {
    return slot.role == Role::Size || slot.role == Role::UpperBound;
  });
  // Extents that are equal even there are most likely meant to be.
  std::set<int64_t> distinct;
  const Input *base = nullptr;
  for (const Input &input : inputs) {
    std::set<int64_t> values;
    for (Slot slot : extents)
      values.insert(get(input, slot));
    if (values.size() > distinct.size() && *values.begin() > 0) {
      distinct = values;
      base = &input;
    }
  }
  std::vector<Input> variants;
  int64_t other = dynamicRank <= 2 ? 19 : dynamicRank == 3 ? 9 : 3;
  for (int64_t chosen : distinct) {
    Input &input = variants.emplace_back(*base);
    for (Slot slot : extents)
      set(input, slot, get(*base, slot) == chosen ? kLong : other);
  }
  return variants;
}

bool InputGenerator::mend(Input &input, const Fault &fault) {
  // Sizes that are equal are mostly meant to be, so they tend to move together.
  auto replace = [&](int64_t from, int64_t to, bool numbersToo) {
    SmallVector<Slot> matches;
    for (Slot slot : slots)
      if (!input.arguments[slot.argument].given && get(input, slot) == from &&
          (numbersToo || slot.role == Role::Size))
        matches.push_back(slot);
    if (matches.empty() || to < 0 || to > kLargeElements)
      return false;
    if (random.oneIn(2))
      matches = {random.pick(matches)};
    for (Slot slot : matches)
      set(input, slot, to);
    return true;
  };

  if (fault.kind == Fault::Mismatch) {
    auto [one, other] = std::pair(fault.size, fault.wanted);
    if (random.oneIn(4))
      std::swap(one, other);
    return replace(one, other, false) || replace(other, one, false) ||
           replace(one, other, true) || replace(other, one, true);
  }
  if (fault.kind != Fault::OutOfBounds)
    return false;
  // The access that failed is seldom the last, so aim for a bound beyond it.
  int64_t bound = INT64_MAX;
  for (Slot slot : slots)
    if (get(input, slot) >= fault.wanted)
      bound = std::min(bound, get(input, slot));
  if (bound == INT64_MAX || random.oneIn(3))
    return replace(fault.size, fault.wanted + random.pick({0, 0, 4, 16}),
                   false);
  return replace(fault.size, bound, false) || replace(bound, fault.size, true);
}

} // namespace mlir::assist
