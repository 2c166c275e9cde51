// An op's number of results is fixed, so adding one means rebuilding it.

#ifndef MLIR_ASSIST_TRANSFORMS_ACTIONS_APPENDRESULT_H
#define MLIR_ASSIST_TRANSFORMS_ACTIONS_APPENDRESULT_H

#include "transforms/actions/Rewriter.h"

namespace mlir::assist {

/// Replaces `op` by one with a further result and the very same regions, so
/// that the values in them stay valid. The caller makes the new op consistent.
Operation *appendResult(Rewriter &rewriter, Operation *op, Type type);

} // namespace mlir::assist

#endif
