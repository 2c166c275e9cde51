// The folders of vector transfers on tensors overlook permutation maps and
// masks. No handler can turn a folder off, but an op between two transfers
// keeps either from seeing the other.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_TRANSFERFENCES_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_UPSTREAM_TRANSFERFENCES_H

#include "mlir/IR/Region.h"

namespace mlir::assist {

/// Calls `fold` while such ops stand beside the transfers in `region` that have
/// a permutation or a mask.
void withTransferFences(Region &region, function_ref<void()> fold);

} // namespace mlir::assist

#endif
