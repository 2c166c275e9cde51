// Finds the transform script that a document holds beside its code.

#ifndef MLIR_ASSIST_TRANSFORMS_READING_EMBEDDEDSCRIPT_H
#define MLIR_ASSIST_TRANSFORMS_READING_EMBEDDEDSCRIPT_H

#include "transforms/reading/Unit.h"

namespace mlir::assist {

/// A module with the named sequences of the op's chunk, or failing a
/// `@__transform_main` there, of the first chunk with one. Empty if none has.
std::string embeddedScriptFor(const Unit &unit);

} // namespace mlir::assist

#endif
