// The checks that stand between a rewrite and the user's file. In a large unit
// they look only at the ops that changed.

#ifndef MLIR_ASSIST_TRANSFORMS_WRITEBACK_SELFCHECK_H
#define MLIR_ASSIST_TRANSFORMS_WRITEBACK_SELFCHECK_H

#include "transforms/writeback/Layout.h"

namespace mlir::assist {

/// Verifies the ops that changed, the ops around them, and their uses.
llvm::Error verifyChanges(const Correspondence &matches);

/// Parses the new text and compares it with the IR. Past `wholeUpTo` ops, the
/// ops whose text is as it was are cut out first.
llvm::Error checkText(const Correspondence &matches, const LaidOut &laidOut,
                      size_t wholeUpTo);

/// Checks that `edits` of `text` take no comment away.
llvm::Error checkComments(StringRef text, ArrayRef<TextEdit> edits);

} // namespace mlir::assist

#endif
