// The self-check of edits that must not change the IR.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_SAMECODE_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_SAMECODE_H

#include "transforms/reading/Unit.h"

namespace mlir::assist {

/// Refuses unless the code that `edits` touch reads back as the same IR, with
/// the same comments. They are within the chunk of `unit`. Opaque ops, and code
/// that cannot be read, must keep their canonical text.
llvm::Error checkSameCode(const Unit &unit, ArrayRef<TextEdit> edits);

} // namespace mlir::assist

#endif
