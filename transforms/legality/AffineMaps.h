// Upstream's simplifier confuses the terms of a sum that divide or multiply by
// a symbol: `j floordiv n + j mod n` loses the second. Composing simplifies
// too.

#ifndef MLIR_ASSIST_TRANSFORMS_LEGALITY_AFFINEMAPS_H
#define MLIR_ASSIST_TRANSFORMS_LEGALITY_AFFINEMAPS_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/OpDefinition.h"

namespace mlir::assist {

/// These leave an expression with such terms as it is.
AffineExpr simplified(AffineExpr expr);
AffineMap simplified(AffineMap map);

/// Whether no such term is in `map`, or in the affine.apply ops that lead to
/// its operands, once constants are filled in.
bool isSafeToCompose(AffineMap map, ArrayRef<OpFoldResult> operands);

/// An equal map that its own text gives back. The printer leaves out the
/// brackets of `a + (b + c)`, and the parser simplifies.
AffineMap asItParses(AffineMap map);

} // namespace mlir::assist

#endif
