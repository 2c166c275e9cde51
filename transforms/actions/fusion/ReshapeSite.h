// What the three ways to fuse a reshape share: finding a reshape beside a
// linalg op, and giving the op's operands other shapes.
//
// Upstream offers these only as pattern sets, which give invalid IR where the
// operands disagree on which dimensions are static.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_RESHAPESITE_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_FUSION_RESHAPESITE_H

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "transforms/actions/linalg/GenericEditing.h"

namespace mlir::assist {

/// A reshape that feeds an input of `op`, or that uses the result of an init.
struct ReshapeSite {
  LinalgOp op;
  unsigned operand;
  Operation *reshape;

  bool isInput() const { return operand < LinalgOp(op).getNumDpsInputs(); }
  /// The dimensions of the expanded type that make up each collapsed one.
  SmallVector<ReassociationIndices> groups() const;
  RankedTensorType expandedType() const;
  RankedTensorType collapsedType() const;
};

/// Which side of the reshape the op is to work on.
enum class Towards { Expanded, Collapsed };

using SitePlanner = llvm::Expected<Plan> (*)(const ReshapeSite &);

/// `worksOn`, `presets` and `plan` for an action.
bool isReshapeOrLinalgOp(Operation *op);
Presets reshapePresets(Operation *op, Towards towards);
llvm::Expected<Plan> planReshapeFusion(Operation *op, const Options &options,
                                       Towards towards, SitePlanner planner);

/// How one operand changes. No groups means to or from rank 0.
struct Regrouping {
  SmallVector<ReassociationIndices> groups;
  SmallVector<OpFoldResult> expandedSizes;

  bool changesNothing() const { return groups.size() == expandedSizes.size(); }
};

/// A reshape of a tensor, with the casts that mixed static and dynamic sizes
/// need. A tensor.empty is made anew instead.
Value buildReshape(Rewriter &rewriter, Value tensor,
                   const Regrouping &regrouping, Towards towards);

/// Reshapes the operands of `op`, and its results back. The site's own reshape
/// is bypassed, and the handle `fused` is set.
void reshapeOperands(Rewriter &rewriter, GenericOp op, const ReshapeSite &site,
                     ArrayRef<Regrouping> operands, Towards towards);

/// "Fuse reshape %flat into %sum by expansion"
std::string reshapeTitle(const ReshapeSite &site, StringRef method);

} // namespace mlir::assist

#endif
