// Questions about the integer solutions of affine constraints.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_INTEGERSETS_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_INTEGERSETS_H

#include "mlir/IR/AffineExpr.h"
#include "mlir/Support/LLVM.h"
#include "llvm/ADT/SmallVector.h"

namespace mlir::assist {

/// Holds where each expression is at least 0.
using Conjunction = SmallVector<AffineExpr>;
/// Holds where one of its parts does.
using Disjunction = SmallVector<Conjunction, 1>;

/// Holds where both do.
Disjunction both(const Disjunction &a, const Disjunction &b);

/// Whether it is a `mod`, `floordiv` or `ceildiv`.
bool isDivision(AffineExpr expr);

/// Whether the functions below can take it: no product of two variables.
bool isLinear(const Disjunction &set);

bool hasSymbols(const Disjunction &set);

/// It may say yes wrongly if there are many divisions.
bool isSatisfiable(const Disjunction &set);

/// Looks for values of the `kept` dimensions and of the symbols that satisfy
/// `all`, but `some` for no values of the other dimensions. Returns those of
/// the `kept` dimensions, the least ones if there are no symbols.
std::optional<SmallVector<int64_t>> findUncovered(const Disjunction &all,
                                                  const Disjunction &some,
                                                  ArrayRef<AffineExpr> kept);

} // namespace mlir::assist

#endif
