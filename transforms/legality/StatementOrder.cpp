#include "transforms/legality/StatementOrder.h"
#include "transforms/legality/Dependences.h"
#include "transforms/reading/Origin.h"
#include "transforms/support/Failure.h"

namespace mlir::assist {

/// A slice that is seen to be out of bounds does not verify, even in dead code.
static llvm::Error proveNotOutOfBounds(const NestForm &form,
                                       const Access &access) {
  const std::optional<NestForm::Cell> &cell = form.places.at(access.op).cell;
  if (!cell)
    return llvm::Error::success();
  for (auto [index, size] : llvm::zip(
           cell->indices, cast<ShapedType>(cell->array.getType()).getShape())) {
    auto offset = dyn_cast<AffineConstantExpr>(index.offset);
    int64_t first = offset ? offset.getValue() : 0;
    uint64_t last = first;
    for (auto [axis, weight] : index.weights)
      last = llvm::SaturatingMultiplyAdd<uint64_t>(
          weight, form.axes[axis].staticCount().value_or(1) - 1, last);
    if (first < 0 || (ShapedType::isStatic(size) && last >= uint64_t(size)))
      return refuse("{0} goes out of the bounds of {1}", describe(access.op),
                    describe(cell->array));
  }
  return llvm::Error::success();
}

/// A linalg op reads its operands at the start of an iteration, also those that
/// an earlier statement loaded, and writes at the end. So what `write` touches
/// must be touched by nothing else that its statement uses, but as this cell.
static llvm::Expected<bool> proveCellAlone(Dependences &dependences,
                                           const NestForm &form,
                                           const Access &write) {
  const NestForm::Place &own = form.places.at(write.op);
  bool isWrittenOnce =
      llvm::all_of(form.statements[own.statement].axes,
                   [&](unsigned axis) { return own.cell->varies(axis); });
  return dependences.proveUndisturbed(
      write,
      [&](const Access &access) {
        const NestForm::Place &other = form.places.at(access.op);
        if (own.statement < other.statement || own.statement > other.lastUse)
          return true;
        return other.cell == own.cell && other.lastUse == own.statement &&
               (other.statement == own.statement || isWrittenOnce);
      },
      [&](const Access &access) {
        return refuse("{0} may touch an element of {1} that {2} writes at "
                      "another time",
                      describe(access.op), describe(write.buffer),
                      describe(write.op));
      });
}

llvm::Expected<bool> proveStatementsSeparable(Operation *nest,
                                              const NestForm &form,
                                              bool assumeNoAlias) {
  for (const Access &access : form.accesses)
    if (llvm::Error error = proveNotOutOfBounds(form, access))
      return error;
  Dependences dependences(nest, form.accesses, trustedOverlap(assumeNoAlias));
  bool assumed = form.assumesNoAlias;
  for (const Access &access : form.accesses) {
    if (!access.writes)
      continue;
    auto proof = proveCellAlone(dependences, form, access);
    if (!proof)
      return proof;
    assumed |= *proof;
  }

  auto advance = [&](unsigned axis) {
    return dependences.advance(form.axes[axis].loop, form.axes[axis].dim);
  };
  auto proof = dependences.proveNoneReversed([&](const Access &first,
                                                 const Access &second) {
    const NestForm::Place &a = form.places.at(first.op),
                          &b = form.places.at(second.op);
    Disjunction reversed;
    Conjunction sameSoFar;
    for (auto [axis, other] : llvm::zip(form.statements[a.statement].axes,
                                        form.statements[b.statement].axes)) {
      if (axis != other)
        break;
      // Strides must not make one element of two parallel iterations.
      if (a.statement == b.statement && first.writes && a.cell->varies(axis))
        llvm::append_values(reversed, Conjunction{advance(axis) - 1},
                            Conjunction{-advance(axis) - 1});
      if (a.statement > b.statement)
        reversed.emplace_back(sameSoFar).push_back(advance(axis) - 1);
      llvm::append_values(sameSoFar, advance(axis), -advance(axis));
    }
    return reversed;
  });
  if (!proof)
    return proof;
  return *proof || assumed;
}

} // namespace mlir::assist
