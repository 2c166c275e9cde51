#include "transforms/execution/Overlaps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace mlir::assist {
namespace {

/// What the function does with a buffer, through any view of it.
struct Usage {
  void add(Value buffer) {
    for (Operation *user : buffer.getUsers()) {
      aligned |= isa<memref::AssumeAlignmentOp>(user);
      exclusive |= hasEffect<MemoryEffects::Free>(user, buffer);
      if (auto tensor = dyn_cast<bufferization::ToTensorOp>(user)) {
        becomesTensor = true;
        written |= tensor.getWritable();
      } else if (isa<ViewLikeOpInterface>(user)) {
        add(user->getResult(0));
      } else {
        written |=
            !isa<MemoryEffectOpInterface>(user) ||
            hasEffect<MemoryEffects::Write>(user, buffer) ||
            user->hasTrait<OpTrait::IsTerminator>() ||
            llvm::any_of(user->getResultTypes(), llvm::IsaPred<BaseMemRefType>);
      }
    }
  }

  /// Null for a scalar or a tensor.
  MemRefType type;
  bool written = false, aligned = false, exclusive = false,
       becomesTensor = false;
};

/// In the order of `Signature::variable`.
std::vector<Usage> findUsages(const Kernel &kernel) {
  ModuleOp module = *kernel.module;
  auto function = module.lookupSymbol<func::FuncOp>(kEntryName);
  std::vector<Usage> usages;
  for (BlockArgument argument : function.getArguments()) {
    Usage &usage = usages.emplace_back();
    usage.type = dyn_cast<MemRefType>(argument.getType());
    usage.exclusive = isNoAlias(argument);
    if (usage.type)
      usage.add(argument);
  }
  for (const Variable &global : kernel.signature.globals) {
    Usage &usage = usages.emplace_back();
    usage.type = module.lookupSymbol<memref::GlobalOp>(global.symbol).getType();
    module.walk([&](memref::GetGlobalOp get) {
      if (get.getName() == global.symbol)
        usage.add(get);
    });
  }
  return usages;
}

bool mayOverlap(const Usage &one, const Usage &other) {
  // Bufferization requires that no two `to_tensor` ops see the same memory.
  return one.type && other.type && (one.written || other.written) &&
         !one.exclusive && !other.exclusive &&
         !(one.becomesTensor && other.becomesTensor) &&
         one.type.getElementType() == other.type.getElementType() &&
         one.type.getMemorySpace() == other.type.getMemorySpace();
}

} // namespace

OverlapGenerator::OverlapGenerator(const Kernel &kernel, bool assumeNoAlias,
                                   uint64_t seed)
    : signature(kernel.signature), random(seed) {
  std::vector<Usage> usages = findUsages(kernel);
  for (unsigned guest = 0; guest < signature.arguments.size(); ++guest) {
    const Usage &usage = usages[guest];
    if (usage.written && !usage.becomesTensor &&
        signature.arguments[guest].type.hasDynamicStrides())
      pairs.push_back({guest, guest});
    for (unsigned host = 0; host < usages.size() && !assumeNoAlias; ++host)
      if ((host < guest || host >= signature.arguments.size()) &&
          mayOverlap(usage, usages[host]))
        pairs.push_back({guest, host});
  }
  for (const Usage &usage : usages)
    isAligned.push_back(usage.aligned);
}

bool OverlapGenerator::shareMemory(Input &input, Input::Overlap overlap,
                                   size_t round) {
  Layout guest = input.layoutOf(signature, overlap.guest),
         host = input.layoutOf(signature, overlap.host);
  if (guest.isEmpty() || host.isEmpty())
    return false;
  // There is no room around a global.
  bool inside = overlap.host >= signature.arguments.size();
  int64_t least = host.lowest() - (inside ? guest.lowest() : guest.highest()),
          most = host.highest() - (inside ? guest.highest() : guest.lowest());
  if (least > most)
    return false;
  int64_t row = host.strides.size() > 1 ? host.strides.end()[-2] : 2;
  const int64_t likely[] = {0, 1, -1, row, -row};
  overlap.shift =
      round < std::size(likely) ? likely[round] : random.between(least, most);
  input.overlap = overlap;
  return least <= overlap.shift && overlap.shift <= most &&
         (overlap.shift == 0 ||
          !(isAligned[overlap.guest] || isAligned[overlap.host]));
}

bool OverlapGenerator::foldStrides(Input &input, unsigned argument,
                                   size_t round) {
  Layout layout = input.layoutOf(signature, argument);
  for (auto [stride, declared] :
       llvm::zip(layout.strides, signature.arguments[argument].type.strides))
    if (ShapedType::isDynamic(declared))
      stride = round < 2 ? round : random.between(0, stride);
  input.arguments[argument].strides = layout.strides;
  input.hasFoldedStrides = true;
  return layout.mayRepeatElements();
}

std::optional<Input> OverlapGenerator::next(ArrayRef<Input> bases) {
  size_t round = count / pairs.size();
  Input::Overlap pair = pairs[count++ % pairs.size()];
  // The first input is a plain one, on which loops run.
  Input input =
      round < 5 || random.oneIn(2) ? bases.front() : random.pick(bases);
  if (pair.guest == pair.host ? !foldStrides(input, pair.guest, round)
                              : !shareMemory(input, pair, round))
    return std::nullopt;
  if (!input.fitsInMemory(signature) ||
      !tried.insert(input.describe(signature, /*withData=*/false)).second)
    return std::nullopt;
  return input;
}

} // namespace mlir::assist
